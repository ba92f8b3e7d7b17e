import ast
import csv
import json
import os
import pickle
import signal
import sqlite3
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import throng

YARD = Path(__file__).parent.parent / "golden" / "yard.json"

# A sanitized build preloads ASan for Python. The programs that it starts have their own.
os.environ.pop("LD_PRELOAD", None)

# The yard is crowded on purpose.
pytestmark = pytest.mark.filterwarnings("ignore:spawns")


def command_line(*arguments):
    done = subprocess.run(
        [os.environ["THRONG_PROGRAM"], *map(str, arguments), "--json"], check=True, capture_output=True
    )
    return json.loads(done.stdout)


def columns(path):
    with open(path, newline="") as file:
        rows = list(csv.DictReader(file))
    return {name: [row[name] for row in rows] for name in rows[0]}


@pytest.mark.parametrize("name", throng.built_in_scenarios())
def test_reaches_the_command_lines_hash(name):
    world = throng.World(name, seed=7, threads=1)
    world.step(100)
    assert world.hash == command_line("run", name, "--seed", 7, "--ticks", 100)["hash"]


def test_parameters_act_as_set_does():
    parameters = {"zombie.cohesion": np.float32(0.5), "zombie.scent_steering": "align", "update_budget": 40}
    sets = [word for path, value in parameters.items() for word in ("--set", f"{path}={value}")]
    expected = command_line("run", YARD, "--ticks", 50, *sets)["hash"]
    at_start, afterwards, unchanged = (
        throng.World(YARD, parameters=parameters),
        throng.World(YARD),
        throng.World(YARD),
    )
    for path, value in parameters.items():
        afterwards[path] = value
        assert afterwards[path] == value
    for world in (at_start, afterwards, unchanged):
        world.step(50)
    assert at_start.hash == afterwards.hash == expected != unchanged.hash


def test_arrays_hold_what_the_csv_files_do(tmp_path):
    paths, metrics = tmp_path / "paths.csv", tmp_path / "metrics.csv"
    command_line("run", YARD, "--ticks", 40, "--every", 20, "--trajectories", paths, "--metrics", metrics)
    world = throng.World(YARD)
    table = world.run(40, every=20)
    written = columns(metrics)
    assert list(table.dtype.names) == list(written)
    for name, values in written.items():
        np.testing.assert_allclose(table[name], np.array(values, float), rtol=1e-8)
    assert world.metrics() == table[-1]

    last = {name: values[-len(world) :] for name, values in columns(paths).items()}
    assert world.ids.tolist() == [int(text) for text in last["id"]]
    assert [world.scenario.species[number] for number in world.species] == last["species"]
    assert np.array_equal(world.positions.T, np.array([last[axis] for axis in "xyz"], np.float32))
    assert np.array_equal(world.velocities.T, np.array([last["v" + axis] for axis in "xyz"], np.float32))


def test_arrays_are_the_callers_own_even_when_empty():
    world = throng.World(YARD)
    positions = world.positions
    positions += 1
    assert np.array_equal(positions, world.positions + 1)
    empty = throng.World(
        throng.Scenario.from_json('{"format": "throng-scenario", "version": 1, "arena": {}}')
    )
    assert empty.positions.shape == (0, 3) and empty.positions.dtype == np.float32
    assert empty.player is None


def test_from_json_checks_polygons_as_load_does():
    arena = '{"obstacles": [{"polygon": [[0, 0], [2, 2], [2, 0], [0, 2]]}]}'
    with pytest.raises(throng.InputError, match="crosses itself"):
        throng.Scenario.from_json(f'{{"format": "throng-scenario", "version": 1, "arena": {arena}}}')


def test_a_pickled_world_has_the_same_future():
    world = throng.World("old-town")
    world.step(20)
    copy = pickle.loads(pickle.dumps(world))
    assert pickle.loads(pickle.dumps(world.scenario)) == world.scenario
    for each in (world, copy):
        each.step(20)
    assert copy.hash == world.hash


def test_threads_can_share_a_world():
    shared, alone = throng.World(YARD), throng.World(YARD)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: (shared.step(5), shared.positions), range(40)))
    alone.step(200)
    assert shared.hash == alone.hash


def test_ctrl_c_ends_a_long_run():
    world = throng.World(YARD)
    with pytest.raises(KeyboardInterrupt):
        handler = signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
        world.step(10**12)
    signal.signal(signal.SIGINT, handler)


def test_bad_input_is_named_and_changes_nothing(tmp_path):
    world = throng.World(YARD)
    before = world.save()
    for path, value, cause in [
        ("zombie.cohesian", 1, 'did you mean "cohesion"'),
        ("zombie.cohesion", -1, "must be from 0"),
        ("zombie.cohesion", float("nan"), "cohesion must"),
        ("tick_rate", 10, "cannot change while"),
    ]:
        with pytest.raises(throng.InputError, match=cause):
            world[path] = value
    with pytest.raises(TypeError):
        world["zombie.cohesion"] = None
    with pytest.raises(ValueError, match="ticks must"):
        world.step(-1)
    assert world.save() == before
    with pytest.raises(throng.InputError, match="absent.json"):
        throng.load(tmp_path / "absent.json")
    with pytest.raises(throng.InputError, match="yard.json"):
        throng.Recording(YARD)
    with pytest.warns(UserWarning, match="sead"):
        throng.Scenario.from_json('{"format": "throng-scenario", "version": 1, "arena": {}, "sead": 1}')


def test_a_recording_gives_back_the_run(tmp_path):
    path = tmp_path / "run é.throng"
    result = command_line("run", YARD, "--ticks", 400, "--record", path)
    recording = throng.Recording(path)
    assert (recording.first_tick, recording.last_tick) == (0, 400)
    assert recording.verify() == recording.world().hash == result["hash"]
    assert recording.scenario() == throng.load(YARD)

    tick = int(recording.frame_ticks[-5])
    world = throng.World(YARD)
    table = world.run(tick)
    assert recording.world(tick).hash == world.hash
    frame = recording.frame(tick)
    assert np.array_equal(frame.ids, world.ids)
    assert np.abs(frame.positions - world.positions).max() <= recording.precision * 0.51
    stored = recording.metrics()
    stored = stored[stored["tick"] <= tick]
    assert len(stored) > 10
    np.testing.assert_allclose(stored["speed_mean"], table["speed_mean"][stored["tick"]], rtol=1e-6)
    assert recording.metrics("zombie")["agents"][0] == (throng.World(YARD).species == 0).sum()
    with pytest.raises(throng.InputError, match="is a recording"):
        throng.World(path)
    with pytest.raises(throng.InputError, match="401"):
        recording.world(401)


def test_a_changed_command_is_a_divergence(tmp_path):
    parent, branch = tmp_path / "parent.throng", tmp_path / "branch.throng"
    command_line("run", YARD, "--ticks", 60, "--record", parent)
    command_line("replay", parent, "--from", 30, "--set", "zombie.cohesion=0.75", "--record", branch)
    assert any(tick == 30 and "cohesion" in text for tick, text in throng.Recording(branch).marks)
    with sqlite3.connect(branch) as database:
        database.execute("UPDATE commands SET json = replace(json, '0.75', '0.25')")
    database.close()
    with pytest.raises(throng.Divergence, match="tick 3[01]"):
        throng.Recording(branch).verify()


def test_the_stubs_name_all_that_the_module_has():
    def public(names):
        return {name for name in names if not name.startswith("_")}

    def declared(body):
        nodes = [node for node in body if isinstance(node, (ast.AnnAssign, ast.ClassDef, ast.FunctionDef))]
        return {node.target.id if isinstance(node, ast.AnnAssign) else node.name: node for node in nodes}

    stubs = declared(ast.parse((Path(throng.__file__).parent / "_native.pyi").read_text()).body)
    assert public(stubs) == public(vars(throng._native)) == public(throng.__all__)
    for name, node in stubs.items():
        if isinstance(node, ast.ClassDef) and name != "_Agents":
            inherited = [each for base in node.bases if base.id == "_Agents" for each in stubs[base.id].body]
            assert public(declared(node.body + inherited)) == public(vars(getattr(throng, name))), name
