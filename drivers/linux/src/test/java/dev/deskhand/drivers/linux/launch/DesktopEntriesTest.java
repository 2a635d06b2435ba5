package dev.deskhand.drivers.linux.launch;

import static dev.deskhand.drivers.common.TestDesktop.fails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.deskhand.core.failure.Code;
import dev.deskhand.testkit.ScratchUser;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;

class DesktopEntriesTest {
    @Property(seed = "1", tries = 300)
    void quotedArgumentsComeBackAsTheyWere(
            @ForAll @Size(min = 1, max = 4)
                    List<@StringLength(max = 8) @Chars({'a', 'f', ' ', '"', '\'', '\\', '$', '`', '%', 'é'}) String>
                            arguments) {
        String exec = arguments.stream()
                .map(argument ->
                        '"' + argument.replaceAll("[\"`$\\\\]", "\\\\$0").replace("%", "%%") + '"')
                .collect(Collectors.joining(" "));
        String file = "[Desktop Entry]\nExec=" + exec.replace("\\", "\\\\") + " %U";

        assertThat(DesktopEntry.parse("a", Path.of("a"), file).command()).isEqualTo(arguments);
    }

    @Example
    void fieldCodesAreFilledInOrDropped() {
        assertThat(ExecLine.split("edit %i --title=%c %F 100%%", "My Editor", "pen", "/e"))
                .containsExactly("edit", "--icon", "pen", "--title=My Editor", "100%");
        assertThat(ExecLine.split("edit \"open", "", "", "")).isEmpty();
    }

    @Example
    void anEntryIsFoundByIdOrNameAndTheUsersOwnWins() {
        try (var scratch = new ScratchUser()) {
            Path shared = scratch.root().resolve("share/applications");
            Path own = scratch.home().resolve(".local/share/applications");
            String head = "[Desktop Entry]\nType=Application\n";
            ScratchUser.write(shared.resolve("org.example.pad.desktop"), head + "Name=Old\nExec=old");
            ScratchUser.write(
                    own.resolve("org.example.pad.desktop"),
                    ("\uFEFF" + head + "Name = Note Pad\nName[de]=Notizen\nExec=new\n[Desktop Action b]\nExec=other")
                            .replace("\n", "\r\n"));
            ScratchUser.write(shared.resolve("gone.desktop"), head + "Name=Gone\nExec=gone");
            ScratchUser.write(own.resolve("gone.desktop"), head + "Hidden=true");
            var applications =
                    new DesktopEntries(scratch.environment().with("XDG_DATA_DIRS", scratch.root() + "/share"));

            for (String name : List.of("org.example.pad", "org.example.pad.desktop", "pad", "note pad", "Notizen")) {
                assertThat(applications.find(name).command()).containsExactly("new");
            }
            fails(Code.LAUNCH_FAILED, () -> applications.find("gone"));
            assertThat(fails(Code.LAUNCH_FAILED, () -> applications.find("notepd"))
                            .nextStep())
                    .contains("Note Pad");
        }
    }
}
