"""JavaScript, in both kinds of module."""

import pytest

from llk_judge.testing.toolchains.projects import find_programs
from tests.helpers import fill, posix_only
from tests.testing.toolchains.common import (
    TASK,
    build_error,
    built_and_run,
    needs_node,
    prepared,
)

SAY = 'console.log("Failed!")'
COMMON_JS = {
    "src/a.js": "require('../lib').say()",
    "lib/index.js": "exports.say = () => console.log(require('./words.json').no)",
    "lib/words.json": '{"no": "Failed!"}',
}
ES_MODULES = {
    "a.js": "import {\n  say\n} from './b.js'\nsay()",
    "b.js": f"export let say = () => {SAY}",
}
PROJECTS = {
    "commonjs": COMMON_JS,
    "es-modules": ES_MODULES,
    "type-module": {
        "src/a.js": "await import('./b.cjs')",
        "src/b.cjs": f"require('fs'); {SAY}",
        "package.json": '{"type": "module"}',
    },
    "mjs": {"a.mjs": f"await 1; {SAY}", "draft.js": "not ( yet"},
}


@pytest.mark.slow
@needs_node
@pytest.mark.parametrize("name", PROJECTS)
def test_a_program_brings_its_modules(tmp_path, name, sandbox):
    built_and_run(tmp_path, PROJECTS[name], sandbox=sandbox)


@pytest.mark.slow
@needs_node
@pytest.mark.parametrize("files", [COMMON_JS, ES_MODULES], ids=["commonjs", "es-modules"])
def test_a_syntax_error_in_a_module_is_a_failed_build(tmp_path, files):
    module = list(files)[1]
    error = build_error(tmp_path, {**files, module: f"{files[module]}\nlet x = (1;"})
    assert error.log.splitlines() == [
        f"{module}:2: SyntaxError: Unexpected token ';'",
        "let x = (1;",
        "          ^",
    ]


@needs_node
@posix_only
def test_deep_recursion_has_room_under_a_small_limit_on_memory(tmp_path):
    code = f"const deep = n => n && deep(n - 1) + 1; deep(200000); {SAY}"
    built_and_run(tmp_path, {"a.js": code}, megabytes=128)


@pytest.mark.slow
@needs_node
@posix_only
def test_the_limit_on_memory_holds(tmp_path):
    code = f"const a = []; for (let n = 0; n < 30; n++) a.push(new Array(1e6).fill(n)); {SAY}"
    runner, program = prepared(tmp_path, {"a.js": code}, megabytes=64)
    assert runner.trial(program, TASK).outcome.code == "RE"


@pytest.mark.slow
@needs_node
def test_a_crash_is_named_by_its_error_and_not_by_nodes_last_line(tmp_path):
    runner, program = prepared(tmp_path, {"a.js": "[][0][0]"})
    assert "(TypeError: " in str(runner.trial(program, TASK).message)


def test_a_module_is_no_program_but_a_program_may_export(tmp_path):
    files = {**COMMON_JS, "b.js": f"require('fs').readFileSync(0); {SAY}; module.exports = 1"}
    projects = find_programs([fill(tmp_path, files) / name for name in files])
    assert [project.main.name for project in projects] == ["a.js", "b.js"]
