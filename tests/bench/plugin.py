"""What the pytest plug-in costs a project that does not use it."""

import sys

from tests.bench.timing import report, timed


def plugin(folder, peer, runs):
    project = folder / "project"
    project.mkdir()
    (project / "pytest.ini").write_text("")
    (project / "test_one.py").write_text("def test_one(): pass")
    pytest = [sys.executable, "-m", "pytest", project]
    # The flag is ours, so a run that lacks the plug-in fails, and cannot pass for a quick one.
    commands = [*pytest, "--llk-update"], [*pytest, "-p", "no:llk_judge"]
    pairs = [[timed(command) for command in commands] for _ in range(4 * runs)]
    loaded, blocked = (1000 * min(timing.seconds for timing in side) for side in zip(*pairs))
    text = f"pytest takes {blocked:.0f} ms, and {loaded - blocked:.1f} ms more with it (target 20)"
    passed = not any(timing.status for pair in pairs for timing in pair)
    return report("plugin", text, passed and loaded - blocked < 20)
