"""Exactly reproducible swarm simulation.

import throng

world = throng.World("old-town", seed=3, parameters={"zombie.cohesion": 0.5})
metrics = world.run(600, every=60)
print(world.positions.mean(axis=0), metrics["polarisation"], world.hash)
"""

from throng._native import (
    MODEL_REVISION,
    Divergence,
    Frame,
    InputError,
    Recording,
    Scenario,
    World,
    __version__,
    built_in_scenarios,
    load,
)

__all__ = [
    "MODEL_REVISION",
    "Divergence",
    "Frame",
    "InputError",
    "Recording",
    "Scenario",
    "World",
    "__version__",
    "built_in_scenarios",
    "load",
]
