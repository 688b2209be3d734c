import csv
import io

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.runs.tables import columns, reader
from game.runs.tables.writer import to_csv
from learners.tabular.table import Column, Fault, Table
from learners.wording import InputError

CLEAN = "重量,size,kind\n1200.5,7.25,苹果\n980,-0.5,pear\n1010.25,8,苹果\n"


@pytest.fixture
def read(tmp_path):
    def read(content, name="table.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return reader.read_file(tmp_path / name)

    return read


def assert_is_clean(table):
    assert [(column.name, column.levels, column.fault) for column in table.columns] == [
        ("重量", (), None),
        ("size", (), None),
        ("kind", ("pear", "苹果"), None),
    ]
    assert table.values.tolist() == [[1200.5, 7.25, 1], [980, -0.5, 0], [1010.25, 8, 1]]


FORMS = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", "   "),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": '重量,size,kind\n"1200,5","7,25",苹果\n980,"-0,5",pear\n"1010,25",8,苹果\n',
    "thousands": CLEAN.replace("1200.5", '"1,200.5"').replace("1010.25", '"1,010.25"'),
    "German thousands": "重量;size;kind\n1.200,5;7,25;苹果\n980;-0,5;pear\n1.010,25;8;苹果\n",
    "units in cells": "重量,size,kind\n1200.5 g,$7.25,苹果\n980 g,-$0.5,pear\n1010.25g,8,苹果\n",
    "typeset digits": CLEAN.replace("-", "−").replace("980", "９８０"),
    "GBK": CLEAN.encode("gbk"),
    "UTF-16": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "a title": "Our fruit, weighed\n\n" + CLEAN,
    "a padded title": "Our fruit,,\n,,\n" + CLEAN,
    "Excel's sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "a units row": CLEAN.replace("kind\n", "kind\n(g),,\n"),
    "empty rows": CLEAN.replace("\n", "\n\n,,\n"),
    "stray spaces": CLEAN.replace(",", " , "),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "the header again": CLEAN.replace("980", "重量,size,kind\n980"),
    "a total and a note": CLEAN + "Total,14.75,\nWeighed on Monday\n",
    "a title as wide as the table": "Class 7B,Teacher: Li,Autumn term\n" + CLEAN,
    "dashes for units": CLEAN.replace("kind\n", "kind\n-,-,\n"),
    "row numbers": ",重量,size,kind\n0,1200.5,7.25,苹果\n1,980,-0.5,pear\n2,1010.25,8,苹果\n",
}


@pytest.mark.parametrize("form", FORMS)
def test_a_table_as_people_save_it_reads_as_the_clean_one(read, form):
    assert_is_clean(read(FORMS[form]))


def test_a_workbook_with_a_cover_sheet_a_title_and_numbers_stored_as_text(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet()
    for row in (
        ["Fruit"],
        [],
        ["重量", "size", "kind"],
        [1200.5, "7.25", "苹果"],
        [980, -0.5, "pear "],
        [1010.25, 8, "苹果"],
    ):
        sheet.append([None, *row])
    book.save(tmp_path / "table.xlsx")
    assert_is_clean(reader.read_file(tmp_path / "table.xlsx"))


def test_gaps_and_letter_case(read):
    table = read("a,b\n1,Apple\nNA,apple \n n/a ,APPLE\n,Apple\n5,?\n6,pear\n")
    assert table.columns[1].levels == ("Apple", "pear")
    np.testing.assert_equal(table.values.T, [[1, np.nan, np.nan, np.nan, 5, 6], [0, 0, 0, 0, np.nan, 1]])


def test_with_no_header_no_row_is_lost(read):
    table = read("5.1,3.5,setosa\n7,3.2,versicolor\n")
    assert [column.name for column in table.columns] == ["column 1", "column 2", "column 3"]
    assert len(table) == 2


@pytest.mark.parametrize("last", [",21,105", "Everyone,21,105", "Class total,21,", "Average,3.5,17.5"])
def test_a_row_of_totals_is_left_out_and_counted(read, last):
    table = read("name,a,b\n" + "".join(f"p{i},{i},{5 * i}\n" for i in range(1, 7)) + last)
    assert (len(table), table.left_out, len(table.columns[0].levels)) == (6, 1, 6)


def test_average_as_a_class_is_no_summary(read):
    assert len(read("a,grade\n" + "1,good\n2,average\n" * 4)) == 8


def test_years_can_be_a_header(read):
    table = read("country,2019,2020,2021\nPeru,5,7,6\nLaos,3,4,9\n")
    assert ([column.name for column in table.columns], len(table)) == (["country", "2019", "2020", "2021"], 2)


def test_a_typo_among_numbers_is_not_taken_for_text_or_for_a_gap(read):
    assert read("a,b\n1,1\n\n2,17o\n3,3\n4,4\n").columns[1].fault == Fault(4, "17o")


@pytest.mark.parametrize("text", ["a;b\n1;1,234\n2;5,678\n", "a;b\n1;1.234\n2;5.678\n", "a\tb\n1\t1,234\n2\t5\n"])
def test_thousands_or_decimals_is_not_guessed(read, text):
    assert read(text).columns[1].fault.ambiguous


def test_ids_and_remarks_are_not_features_by_default(read):
    rows = "".join(
        f"{index:03}{'A' * (index == 7)},{index % 5}.5,{'xy'[index % 2]},{index},{'seen' * (index == 3)}\n"
        for index in range(20)
    )
    table = read("id,size,group,Final Score,remarks\n" + rows)
    assert columns.default_target(table, classes=True, numbers=True) == columns.find(table, " final_score") == 3
    assert columns.default_features(table, 3) == (1, 2)


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("", "a.csv", "empty"),
        ("a,b\n", "a.csv", "no rows"),
        ("a\n1\n2\n", "a.csv", "two columns"),
        ("a,b\n1,2\n3,4\n5,6,7\n", "a.csv", "line 4 has 3 cells"),
        ('a,b\n1,"2\n' + "3,4\n" * 50, "a.csv", "quotation mark"),
        ('a,b\n1,2\n3,"4\n5,6\n', "a.csv", "quotation mark"),
        (bytes(range(256)) * 9, "a.csv", "not text"),
        ("a,b\n1,2\n", "a.xlsx", "damaged workbook"),
        ("1,2\n" * 5_000_001, "a.csv", "over the limit"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_cannot_be_read_names_its_cause(read, content, name, cause):
    with pytest.raises(InputError, match=cause):
        read(content, name)


@given(st.text('ab1.,;\t"\n -#', max_size=60))
def test_any_text_gives_a_table_or_a_message(text):
    try:
        table = reader.read_text(text)
    except InputError:
        return
    assert table.values.shape == (len(table), len(table.columns))
    assert len(table.columns) >= 2


@given(st.lists(st.tuples(st.floats(-1e12, 1e12), st.sampled_from([0, 1, 2, np.nan]), st.booleans()), min_size=1))
def test_exported_points_read_back_and_stay_text_in_a_spreadsheet(rows):
    levels = ("+cmd|' /C calc'!A0", "=1+1", '梨, "big"')
    values = np.array([(0.5, 0, 0), (0.5, 1, 0), (0.5, 2, 0), *rows])
    table = Table((Column("@x"), Column("-kind", levels=levels)), values[:, :2], values[:, 2] == 1, values[:, 2] == 1)
    text = to_csv(table).decode("utf-8-sig")
    header, *body = csv.reader(io.StringIO(text))
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in (*header, *(row[1] for row in body)))
    again = reader.read_text(text)
    assert [(column.name, column.levels) for column in again.columns] == [("@x", ()), ("-kind", levels)]
    np.testing.assert_equal((again.values, again.test), (table.values, table.test))
