package dev.deskhand.drivers.linux.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackagedSettingsTest {
    private static final String MD5_OF_HELLO = "5d41402abc4b2a76b9719d911017c592";

    @Test
    void onlyPublicFilesThatAreAsTheirPackageBroughtThemAreCopied(@TempDir Path host, @TempDir Path inside)
            throws IOException {
        Path settings = Files.createDirectories(host.resolve("etc/paint"));
        for (String name : List.of("same", "private", "unlisted")) {
            Files.writeString(settings.resolve(name), "hello");
        }
        Files.writeString(settings.resolve("edited"), "password=1");
        Files.writeString(settings.resolve("java.security"), "edited");
        Files.createSymbolicLink(settings.resolve("link"), settings.resolve("unlisted"));
        Files.setPosixFilePermissions(settings.resolve("private"), PosixFilePermissions.fromString("rw-------"));
        Files.writeString(
                Files.createDirectories(host.resolve("var/lib/dpkg")).resolve("status"),
                Stream.of("gone", "private", "edited", "link", "../paint/unlisted", "java.security", "same")
                        .map(name -> " /etc/paint/" + name + " " + MD5_OF_HELLO)
                        .collect(Collectors.joining("\n", "Package: paint\nConffiles:\n /etc/short\n", "")));

        new PackagedSettings(host).copyTo(inside);

        assertThat(inside.resolve("etc/paint").toFile().list()).containsExactlyInAnyOrder("same", "java.security");
        assertThat(inside.resolve("etc/paint/same")).hasContent("hello");
    }
}
