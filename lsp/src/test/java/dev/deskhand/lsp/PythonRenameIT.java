package dev.deskhand.lsp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.caller.Environment;
import dev.deskhand.testkit.ToolReply;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Renames and moves in a Python package whose tests the server's project leaves out, judged by running them. */
class PythonRenameIT {
    @AutoClose
    private static final LspTestProject project = new LspTestProject()
            .write("pyproject.toml", "[tool.pyright]\ninclude = [\"src\"]\n")
            .write(".venv/pyvenv.cfg", "")
            .write(".venv/lib/python3.11/site-packages/installed.py", "")
            .write("src/pkg/__init__.py", "");

    @Test
    void aRenameReachesTheTestsAndAReExport() {
        project.write("src/pkg/maths.py", "def double(amount):\n    return amount * 2\n")
                .write("src/pkg/api.py", "from .maths import double as double\n")
                .write("tests/test_maths.py", "from pkg.api import double\n\nprint(f'{double(amount=2)}')\n");

        rename("src/pkg/maths.py", "double", "twice").succeeded();
        rename("src/pkg/maths.py", "amount", "number").succeeded();

        assertThat(project.read("tests/test_maths.py")).contains("twice(number=2)");
        assertThat(run("tests/test_maths.py")).isEqualTo("4");
    }

    @Test
    void overridesAndMixinsAreRenamedAndAnUnrelatedMethodIsNot() {
        project.write("src/pkg/jobs.py", """
                        class Job:
                            def run(self): return "job"
                            def start(self): return self.run()
                        class Loud:
                            def run(self): return "loud"
                        class Tap:
                            def run(self): return "water"
                        """).write("tests/test_jobs.py", """
                        from pkg import jobs
                        class Middle(jobs.Job): pass
                        class Quiet(
                            Middle,  # (not Tap)
                        ):
                            def run(self): return "quiet"
                        class Mixed(jobs.Loud, jobs.Job): pass
                        print(Quiet().start(), Mixed().start(), Quiet().run(), jobs.Tap().run())
                        """);

        rename("src/pkg/jobs.py", "Job.run", "work").succeeded();
        assertThat(run("tests/test_jobs.py")).isEqualTo("quiet loud quiet water");
        assertThat(project.read("tests/test_jobs.py")).contains("Quiet().work()", "Tap().run()");

        rename("tests/test_jobs.py", "Quiet.work", "toil").succeeded();
        assertThat(run("tests/test_jobs.py")).isEqualTo("quiet loud quiet water");
        assertThat(rename("src/pkg/jobs.py", "Loud.toil", "start")
                        .failedWith("unsafe_edit")
                        .text())
                .contains("src/pkg/jobs.py L2:8 already defines start");
    }

    @Test
    void aParameterIsRenamedInOverloadsAndOverrides() {
        project.write("src/pkg/scales.py", """
                from typing import overload
                class Scale:
                    @overload
                    def weigh(self, load: int) -> int: ...
                    @overload
                    def weigh(
                        self,
                        load: str,
                    ) -> str: ...
                    def weigh(self, load): return load
                class Heavy(Scale):
                    def weigh(self, load): return load * 2
                class Apart:
                    def weigh(self, load): return 0
                def use(scale: Scale): return scale.weigh(load=1)
                print(use(Scale()), use(Heavy()), Apart().weigh(load=1))
                """);

        project.ask("rename", "{filePath: 'src/pkg/scales.py', symbol: 'load', line: 3, newName: 'mass', apply: true}");

        assertThat(project.read("src/pkg/scales.py")).contains("weigh(mass=1)", "Apart().weigh(load=1)");
        assertThat(run("src/pkg/scales.py")).isEqualTo("1 2 0");
    }

    @Test
    void anUnresolvedKeywordThatWouldBecomeAnErrorIsRenamed() {
        project.write("src/pkg/brew.py", """
                from functools import partial
                def brew(leaves: int): return leaves
                print(partial(brew, leaves=3)())
                """);

        project.ask(
                "rename", "{filePath: 'src/pkg/brew.py', symbol: 'leaves', line: 1, newName: 'spoons', apply: true}");

        assertThat(run("src/pkg/brew.py")).isEqualTo("3");
    }

    @Test
    void aLibrarysMethodIsNotLeftWithoutItsOverride() {
        project.write(
                "src/pkg/coder.py",
                "import json\nclass Coder(json.JSONEncoder):\n    def default(self, o): return 1\n");

        assertThat(rename("src/pkg/coder.py", "default", "fallback").ok()).isFalse();

        assertThat(project.read("src/pkg/coder.py")).contains("def default");
    }

    @Test
    void aNameThatMeansSomethingElseAlreadyIsRefused() {
        String text = "from os import sep\nlow = 1\nhigh = 2\nprint(low, high, sep, len(''))\n";
        project.write("src/pkg/names.py", text);

        assertThat(rename("src/pkg/names.py", "low", "high")
                        .failedWith("unsafe_edit")
                        .text())
                .contains("src/pkg/names.py L2:0 already defines high");
        rename("src/pkg/names.py", "low", "sep").failedWith("unsafe_edit");
        rename("src/pkg/names.py", "low", "len").failedWith("unsafe_edit");
        rename("src/pkg/names.py", "low", "class").failedWith("unsafe_edit");

        assertThat(project.read("src/pkg/names.py")).isEqualTo(text);
    }

    @Test
    void aCallOnAValueOfUnknownTypeIsListedAndRenamedOnRequest() {
        project.write("src/pkg/door.py", "class Door:\n    def unbolt(self): return 'open'\n")
                .write(
                        "tests/test_door.py",
                        "from pkg.door import Door\ndef check(door):\n    print(door.unbolt())\ncheck(Door())\n");
        String asked = "{filePath: 'src/pkg/door.py', symbol: 'unbolt', newName: 'unlock'";

        assertThat(project.ok("lsp_rename", asked + "}").text())
                .startsWith("Incomplete")
                .contains("tests/test_door.py L2: print(door.unbolt())", "includeUnresolved");
        project.ask("rename", asked + ", apply: true, includeUnresolved: true}");

        assertThat(run("tests/test_door.py")).isEqualTo("open");
    }

    @Test
    void eachCallSiteIsListedOnce() {
        project.write("src/pkg/calls.py", "def ring(): ...\ndef visit():\n    ring()\n");

        assertThat(project.ask("incoming_calls", "{filePath: 'src/pkg/calls.py', symbol: 'ring'}"))
                .containsOnlyOnce("call at L2:4");
    }

    @Test
    void aModuleMovesWithEveryFormOfImport() {
        project.write("src/pkg/unit.py", "ONE = 1\n")
                .write(
                        "src/pkg/tools.py",
                        "from . import unit\nfrom .unit import ONE\ndef get(): return ONE + unit.ONE\ndef never(): import installed\n")
                .write(
                        "src/pkg/user.py",
                        "from . import unit, tools\nfrom .tools import get\nSUM = get() + tools.get() + unit.ONE\n")
                .write("tests/test_tools.py", """
                        import pkg.tools
                        import pkg.tools as short
                        from pkg import (
                            tools,  # the module
                            user,
                        )
                        from pkg.tools import get
                        def local(tools): return tools
                        print(pkg.tools.get(), short.get(), tools.get(), get(), user.SUM, local('pkg.tools'))
                        """);

        assertThat(project.ask("move_file", "{filePath: 'src/pkg/tools.py', newPath: 'src/pkg/inner/kit.py'}"))
                .contains("1 in strings:");
        assertThat(run("tests/test_tools.py")).isEqualTo("2 2 2 2 5 pkg.tools");

        project.ask("move_file", "{filePath: 'src/pkg/inner', newPath: 'src/pkg/outer'}");
        project.ask(
                "rename", "{filePath: 'src/pkg/outer/kit.py', symbol: 'unit', line: 1, newName: 'ones', apply: true}");
        assertThat(project.path("src/pkg/ones.py")).exists();
        assertThat(run("tests/test_tools.py")).isEqualTo("2 2 2 2 5 pkg.tools");
    }

    @Test
    void anImportPathInAStringFollowsARenameAndAMove() {
        project.write("src/pkg/mail.py", """
                        def post(): return "sent"
                        class Van:
                            def drive(self): return "far"
                        def deliver(): return post() + Van().drive()
                        """).write("tests/test_mail.py", """
                        from unittest import mock
                        from pkg.mail import deliver
                        with mock.patch("pkg.mail.post", lambda: "a"), mock.patch('pkg.mail.Van.drive', lambda _: "b"):
                            print(deliver(), "mail.post", "other.mail.post")
                        """);

        rename("src/pkg/mail.py", "post", "send").succeeded();
        rename("src/pkg/mail.py", "Van.drive", "roll").succeeded();
        rename("src/pkg/mail.py", "Van", "Truck").succeeded();
        project.ask("move_file", "{filePath: 'src/pkg/mail.py', newPath: 'src/pkg/letters.py'}");

        assertThat(run("tests/test_mail.py")).isEqualTo("ab mail.post other.mail.post");
    }

    @Test
    void aNameThatReflectionLooksUpMayBeAUse() {
        project.write("src/pkg/lamp.py", """
                class Lamp:
                    def glow(self): return "lit"
                print(getattr(Lamp(), "glow")(), "glow")
                """);

        project.call("lsp_edit_symbol", "{filePath: 'src/pkg/lamp.py', symbol: 'glow', action: 'delete'}")
                .failedWith("unsafe_edit");
        project.ask(
                "rename",
                "{filePath: 'src/pkg/lamp.py', symbol: 'glow', newName: 'shine', apply: true, includeUnresolved: true}");

        assertThat(run("src/pkg/lamp.py")).isEqualTo("lit glow");
    }

    @Test
    void aFixtureIsRenamedWithTheParametersThatAskForIt() {
        String conftest = """
                from pytest import fixture
                @fixture(
                    scope="module",
                )
                def crate(): return [1]
                @fixture
                def full(crate): return crate * 2
                """;
        String asking = "def test_crates(full, crate):\n    assert crate\n";
        String apart = "def plain(crate): ...\n@mark.parametrize('crate', [1])\ndef test_given(crate): ...\n";
        project.write("tests/depot/conftest.py", conftest)
                .write("tests/depot/test_crates.py", asking + apart)
                .write("tests/test_elsewhere.py", asking);

        project.ask(
                "rename",
                "{filePath: 'tests/depot/conftest.py', symbol: 'crate', line: 4, newName: 'bin', apply: true}");

        assertThat(project.read("tests/depot/conftest.py")).isEqualTo(conftest.replace("crate", "bin"));
        assertThat(project.read("tests/depot/test_crates.py"))
                .isEqualTo("def test_crates(full, bin):\n    assert bin\n" + apart);
        assertThat(project.read("tests/test_elsewhere.py")).isEqualTo(asking);

        project.call("lsp_edit_symbol", "{filePath: 'tests/depot/conftest.py', symbol: 'full', action: 'delete'}")
                .failedWith("unsafe_edit");
        project.ask(
                "rename",
                "{filePath: 'tests/depot/test_crates.py', symbol: 'bin', line: 1, newName: 'crate', apply: true}");
        assertThat(project.read("tests/depot/conftest.py")).isEqualTo(conftest);
        assertThat(project.read("tests/depot/test_crates.py")).isEqualTo(asking + apart);
    }

    @Test
    void aKeywordThatAWrapperPassesOnAndAKeyOfAnEnumMayBeUses() {
        project.write("src/pkg/dive.py", """
                        import enum
                        class Sea(enum.Enum):
                            CALM = 1
                        def dive(fathoms=0): return fathoms
                        def plunge(*args, **named): return dive(*args, **named)
                        """)
                .write("tests/test_dive.py", "from pkg.dive import *\nprint(plunge(fathoms=2), Sea['CALM'].value)\n");
        String asked = "{filePath: 'src/pkg/dive.py', symbol: %s, newName: %s, apply: true, includeUnresolved: true}";

        project.ask("rename", asked, "fathoms", "metres");
        project.ask("rename", asked, "CALM", "STILL");

        assertThat(run("tests/test_dive.py")).isEqualTo("2 1");
    }

    private static ToolReply rename(String file, String symbol, String newName) {
        return project.call(
                "lsp_rename", "{filePath: %s, symbol: %s, newName: %s, apply: true}", file, symbol, newName);
    }

    private static String run(String script) {
        Environment environment =
                project.environment().with("PYTHONPATH", project.path("src").toString());
        return project.scratch
                .run(environment, "python3", "-B", project.path(script).toString())
                .strip();
    }
}
