"""A fleet of three-body ships in one pymunk space, read and driven in batches.

Each ship has a lane with its own ground, so ships never meet. Masses and shapes are those of LunarLander-v3.
"""

from itertools import pairwise

import numpy as np
import pymunk
from numpy.typing import NDArray
from pymunk import batch

from game.worlds.lander import geometry
from game.worlds.lander.geometry import xy

DT = 1 / geometry.STEPS_PER_SECOND
HULL_MASS, LEG_MASS = 4.8167, 0.0711
SHIP_MASS = HULL_MASS + 2 * LEG_MASS
CENTRE_OF_GRAVITY = 0.1013j  # from the hull's origin

# Box2D's legs have an inertia of 0.0018, which takes pymunk 180 iterations to solve. Heavier legs take far fewer,
# and the hull gives up what they gain, so that the ship turns as it should.
LEG_INERTIA = 0.08
HULL_INERTIA = 0.7839 - 2 * (LEG_INERTIA - 0.0018)
ITERATIONS = 20
LEG_TORQUE, LEG_RETURN_RATE = 40, 0.3
SKIN = 0.01
FRICTION = 0.141  # Box2D's mix of the legs' 0.2 and the ground's 0.1
LANE = 32.0

_MOTION = batch.BodyFields.ANGLE | batch.BodyFields.POSITION | batch.BodyFields.VELOCITY
_MOTION |= batch.BodyFields.ANGULAR_VELOCITY
_MOTION_ROW = np.dtype([("angle", "f8"), ("position", "c16"), ("velocity", "c16"), ("spin", "f8")])
_LOAD = batch.BodyFields.FORCE | batch.BodyFields.TORQUE
_LOAD_ROW = np.dtype([("force", "c16"), ("torque", "f8")])
_CONTACT = batch.ArbiterFields.BODY_A_ID | batch.ArbiterFields.BODY_B_ID | batch.ArbiterFields.CONTACT_COUNT


class Fleet:
    """Arrays with a row for each part are ordered hull, right leg, left leg, and have a column for each ship."""

    def __init__(self, ships: int) -> None:
        self.ships = ships
        self.space = pymunk.Space()
        self.space.iterations = ITERATIONS
        self.space.collision_slop = 0.005
        self._lanes = LANE * np.arange(ships)
        self._hulls = [self._add_hull(lane) for lane in self._lanes]
        self._legs = [[self._add_leg(lane) for lane in self._lanes] for _side in range(2)]
        self._add_joints()
        self._ground = [self._add_ground(lane) for lane in self._lanes]

        ids = np.array([body.id for row in (self._hulls, *self._legs) for body in row], np.uintp)
        self._part_by_rank = np.argsort(ids)
        self._sorted_ids = ids[self._part_by_rank]
        self._motion_buffer, self._load_buffer, self._contact_buffer = batch.Buffer(), batch.Buffer(), batch.Buffer()
        # pymunk lists moving bodies in the order they were added, as long as none sleeps, and then the static one.
        loads = np.zeros(3 * ships + 1, _LOAD_ROW)
        self._load_buffer.set_float_buf(loads.view(np.float64))
        self._force, self._torque = loads["force"][:ships], loads["torque"][:ships]

        self.angle = np.zeros((3, ships))
        self.spin = np.zeros((3, ships))
        self.velocity = np.zeros((3, ships), complex)
        self.touching = np.zeros((3, ships), bool)
        self.heading = np.ones(ships, complex)  # the hull's rotation, e^(i·angle)
        self.position = np.zeros(ships, complex)  # of the hull's origin, within its lane

    def launch(self, ship: int, position: complex, ground: list[float]) -> None:
        """Put a ship at rest in the sky, over new ground."""
        lane = LANE * ship
        places = (CENTRE_OF_GRAVITY, *_LEG_PLACES)
        parts = (self._hulls[ship], self._legs[0][ship], self._legs[1][ship])
        for body, place, angle in zip(parts, places, (0.0, *geometry.LEG_ANGLES), strict=True):
            body.angle, body.angular_velocity = angle, 0
            body.position, body.velocity = xy(lane + position + place), (0, 0)
        corners = zip((geometry.GROUND_X + lane).tolist(), ground, strict=True)
        for segment, (start, end) in zip(self._ground[ship], pairwise(corners), strict=True):
            segment.unsafe_set_endpoints(start, end)
            self.space.reindex_shape(segment)

    def copy_from(self, other: "Fleet", ship: int) -> None:
        """Make every ship move as one of another fleet does."""
        rows = np.zeros(3 * self.ships + 1, _MOTION_ROW)
        parts = rows[:-1].reshape(3, -1)
        parts[:] = np.frombuffer(other._motion_buffer.float_buf(), _MOTION_ROW, 3 * other.ships).reshape(3, -1)[
            :, ship, None
        ]
        parts["position"] += self._lanes - other._lanes[ship]
        buffer = batch.Buffer()
        buffer.set_float_buf(rows.view(np.float64))
        batch.set_space_bodies(self.space, _MOTION, buffer)
        self.heading = np.full(self.ships, other.heading[ship])

    def step(self, force: NDArray[np.complex128], torque: NDArray[np.float64]) -> None:
        """Advance every ship by one tick under a force and a torque at its hull's centre of gravity."""
        self._force[:], self._torque[:] = force, torque
        batch.set_space_bodies(self.space, _LOAD, self._load_buffer)
        self.space.step(DT)
        self._read_motion()
        self._read_contacts()

    def _read_motion(self) -> None:
        self._motion_buffer.clear()
        batch.get_space_bodies(self.space, _MOTION, self._motion_buffer)
        rows = np.frombuffer(self._motion_buffer.float_buf(), _MOTION_ROW, 3 * self.ships).reshape(3, -1)
        self.velocity, self.spin = rows["velocity"].copy(), rows["spin"].copy()
        # pymunk moves bodies at the start of a step and Box2D at its end, so look one move ahead.
        self.angle = rows["angle"] + DT * self.spin
        self.heading = np.exp(1j * self.angle[0])
        centre = rows["position"][0] + DT * self.velocity[0] - self._lanes
        self.position = centre - CENTRE_OF_GRAVITY * self.heading

    def _read_contacts(self) -> None:
        self._contact_buffer.clear()
        batch.get_space_arbiters(self.space, _CONTACT, self._contact_buffer)
        rows = np.frombuffer(self._contact_buffer.int_buf(), np.uintp).reshape(-1, 3)
        # Pairs that parted stay listed for a while, with no points. A segment always comes before a polygon.
        ids = rows[:, 1][rows[:, 2] > 0]
        self.touching = np.zeros((3, self.ships), bool)
        self.touching.flat[self._part_by_rank[self._sorted_ids.searchsorted(ids)]] = True

    def _add_hull(self, lane: float) -> pymunk.Body:
        body = pymunk.Body(HULL_MASS, HULL_INERTIA)
        corners = [xy(corner) for corner in geometry.HULL - CENTRE_OF_GRAVITY]
        return self._add_part(pymunk.Poly(body, corners, radius=SKIN), body, lane)

    def _add_leg(self, lane: float) -> pymunk.Body:
        body = pymunk.Body(LEG_MASS, LEG_INERTIA)
        return self._add_part(pymunk.Poly.create_box(body, geometry.LEG_SIZE, SKIN), body, lane)

    def _add_part(self, shape: pymunk.Shape, body: pymunk.Body, lane: float) -> pymunk.Body:
        body.position = lane + geometry.WIDTH / 2, geometry.HEIGHT
        shape.friction, shape.filter = FRICTION, pymunk.ShapeFilter(group=1)
        self.space.add(body, shape)
        return body

    def _add_joints(self) -> None:
        # Joints of one kind go in together. Neighbours in the solver's list then belong to different ships,
        # and the processor overlaps their work.
        for legs, pivot, rest in zip(self._legs, geometry.LEG_PIVOTS, geometry.LEG_ANGLES, strict=True):
            outward = np.sign(rest)
            limits = sorted((rest, rest + outward * geometry.LEG_TRAVEL))
            pairs = list(zip(self._hulls, legs, strict=True))
            motors = [pymunk.SimpleMotor(*pair, outward * LEG_RETURN_RATE) for pair in pairs]
            for motor in motors:
                motor.max_force = LEG_TORQUE
            self.space.add(*motors)
            self.space.add(*(pymunk.RotaryLimitJoint(*pair, *limits) for pair in pairs))
            self.space.add(*(pymunk.PivotJoint(*pair, xy(-CENTRE_OF_GRAVITY), xy(pivot)) for pair in pairs))

    def _add_ground(self, lane: float) -> list[pymunk.Segment]:
        corners = [(lane + x, geometry.PAD_LEVEL) for x in geometry.GROUND_X]
        segments = [pymunk.Segment(self.space.static_body, *ends, SKIN) for ends in pairwise(corners)]
        for segment in segments:
            segment.friction = 1
        self.space.add(*segments)
        return segments


_LEG_PLACES = (-geometry.LEG_PIVOTS * np.exp(1j * geometry.LEG_ANGLES)).tolist()
