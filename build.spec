# The packaged app, as one folder:  pyinstaller build.spec
# ruff: noqa: F821 - PyInstaller supplies its classes as globals
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from importlib.util import cache_from_source
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, SPECPATH)
from game import __version__

ICON = "assets/icon.png"
FONTS = [f"data/NotoSans{face}.*" for face in ("-Regular", "-Bold", "SC-Regular", "SC-Bold")] + ["data/FiraCode*"]
UNUSED = re.compile(r"torch/(test/|include/|share/|bin/(?!torch_shm_manager)|lib/lib\w*(test|backend_with))")
# torch reads the source of its settings, and of little else in these parts, whose compiled code is shipped too.
UNREAD = re.compile(r"torch/(_inductor|ao|distributed|onnx|testing)/(?!.*config).*\.py$")
# Stripping breaks the libraries that were patched to go in a wheel, so only these large ones are.
WITH_SYMBOLS = re.compile(r"lib(torch_cpu|torch_python|llvmlite|python3[.\d]*)\.so")
ONLY_FOR_DEVELOPERS = ["IPython", "_pytest", "babel", "hypothesis", "matplotlib", "mypy", "pytest", "setuptools"]
ONLY_IF_PRESENT = ["fsspec", "pygments", "rich"]  # some libraries would use these, and do as well without
LEFT_OUT = ["Box2D", "pygame_gui", "readline"]  # a peer; only its fonts are used; under the GPL
NOTICE = re.compile(r"licen[cs]e|copying|notice|lgpl", re.IGNORECASE)


def bundled_files(table):
    return {Path(source).resolve() for _name, source, _kind in table if source and Path(source).is_file()}


def stripped(source):
    copy = Path(workpath, Path(source).name)
    subprocess.run(["strip", "-o", copy, source], check=True)
    return str(copy)


def licences(analysis):
    """The notices of this project, of Python, and of each distribution and Debian library that went into the app."""
    bundled = bundled_files(analysis.pure + analysis.binaries + analysis.datas)
    found = {"Learnarium/LICENSE": Path(SPECPATH, "LICENSE")}
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        found |= {f"Python/{path.name}": path for path in Path(folder).glob("LICENSE*")}
    for distribution in metadata.distributions():
        files = {name: Path(name.locate()).resolve() for name in distribution.files or ()}
        if distribution.name != "learnarium" and not bundled.isdisjoint(files.values()):
            notices = [name for name in files if NOTICE.search(str(name)) and name.suffix not in (".py", ".pyc")]
            notices = notices or [name for name in files if name.name == "METADATA"]
            found |= {f"{distribution.name}/{'_'.join(name.parts[-3:])}": files[name] for name in notices}
    if shutil.which("dpkg"):
        system = [f"*/{path.name}" for path in bundled if path.is_relative_to("/usr/lib") and ".so" in path.name]
        owners = subprocess.run(["dpkg", "--search", *system], capture_output=True, text=True).stdout
        for package in set(re.findall(r"^([\w.+-]+):", owners, re.MULTILINE)):
            found[f"{package}/copyright"] = Path("/usr/share/doc", package, "copyright")
    return [(f"licences/{name}", str(path), "DATA") for name, path in found.items() if path.is_file()]


analysis = Analysis(
    ["main.py"],
    datas=[*collect_data_files("assets"), *collect_data_files("pygame_gui", includes=[*FONTS, "data/licenses/*"])],
    # These are imported by name.
    hiddenimports=[
        name for package in ("agents", "game", "learners", "gymnasium.envs") for name in collect_submodules(package)
    ],
    # The window shows each method's source, and numba keys its cache by the source files.
    module_collection_mode={"agents": "pyz+py", "learners": "pyz+py", "agents.search": "py", "game.worlds.go": "py"},
    excludes=[*ONLY_FOR_DEVELOPERS, *ONLY_IF_PRESENT, *LEFT_OUT],
    noarchive=True,  # or each program would carry its own copy of the code, which no archiver can shrink
)
binaries, datas = (
    [entry for entry in table if not any(rule.match(Path(entry[0]).as_posix()) for rule in (UNUSED, UNREAD))]
    for table in (analysis.binaries, analysis.datas)
)
if sys.platform == "linux":
    binaries = [
        (name, stripped(source) if WITH_SYMBOLS.search(name) else source, kind) for name, source, kind in binaries
    ]
shipped = {name for name, _source, _kind in datas}
# Python ignores a .pyc that lies beside its source, and would compile torch anew at each launch.
datas = [
    (cache_from_source(name[:-1]) if name.endswith(".pyc") and name[:-1] in shipped else name, *rest)
    for name, *rest in datas
]
code = PYZ(analysis.pure)
# A windowed program has no standard streams on Windows, so the commands get a program of their own.
programs = [
    EXE(code, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=ICON)
    for name, console in (("Learnarium", False), ("learnarium-console", True))
]
folder = COLLECT(*programs, binaries, datas, licences(analysis), name="Learnarium")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Learnarium.app",
        icon=ICON,
        version=__version__,
        info_plist={"CFBundleExecutable": "Learnarium", "LSBackgroundOnly": False, "NSHighResolutionCapable": True},
    )
