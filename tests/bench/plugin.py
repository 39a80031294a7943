"""What the pytest plug-in costs a project that does not use it."""

import sys
from statistics import median

from tests.bench.timing import report, timed


def plugin(folder, peer, runs):
    project = folder / "project"
    project.mkdir()
    (project / "pytest.ini").write_text("")
    (project / "test_one.py").write_text("def test_one(): pass")
    pytest = [sys.executable, "-m", "pytest", project]
    # The flag is ours, so a run that lacks the plug-in fails, and cannot pass for a quick one.
    commands = [*pytest, "--llk-update"], [*pytest, "-p", "no:llk_judge"]
    pairs = [[timed(command) for command in commands] for _ in range(20 * runs)]
    # Runs vary by more than the plug-in costs, so each is compared with the one next to it.
    whole = 1000 * median(blocked.seconds for _, blocked in pairs)
    more = 1000 * median(loaded.seconds - blocked.seconds for loaded, blocked in pairs)
    text = f"pytest takes {whole:.0f} ms, and {more:.1f} ms more with it (target 20)"
    passed = not any(timing.status for pair in pairs for timing in pair)
    return report("plugin", text, passed and more < 20)
