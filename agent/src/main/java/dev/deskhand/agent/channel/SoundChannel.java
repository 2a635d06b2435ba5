package dev.deskhand.agent.channel;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.deskhand.agent.channel.ChannelProgramRunner.Invocation;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.CamelCase;
import dev.deskhand.core.storage.PrivateFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Plays the user's sound, or a chime of our own, since no one file is on every system. */
record SoundChannel(ChannelProgramRunner programs) implements BuiltInChannel<SoundChannel.Settings> {
    private static final String PATH = "soundPath";
    private static final String WINDOWS_SCRIPT =
            "[System.Media.SoundPlayer]::new([string]$env:NOTICE_SOUND).PlaySync()";
    private static final int SAMPLES_PER_SECOND = 22_050;

    @CamelCase
    record Settings(@Arg(min = 0) @Nullable String soundPath) {}

    @Override
    public Consumer<JsonNode> prepare(Settings settings, Caller caller) {
        Optional<Path> own = Optional.ofNullable(settings.soundPath()).map(written -> existing(written, caller));
        List<Invocation> players = players(own.orElse(chimeFile(caller)), caller);
        return _ -> {
            if (own.isEmpty()) {
                writeChime(caller);
            }
            programs.runFirstThatWorks(players, caller);
        };
    }

    private static Path existing(String written, Caller caller) {
        Path file = BuiltInChannel.path(PATH, written, caller);
        if (!Files.isRegularFile(file)) {
            throw BuiltInChannel.wrong(PATH, "names no file", "correct it, or leave it out for a chime");
        }
        return file;
    }

    private List<Invocation> players(Path file, Caller caller) {
        String path = file.toString();
        // aplay plays a format that it does not know as loud noise.
        boolean wave = path.toLowerCase(Locale.ROOT).endsWith(".wav");
        Stream<Optional<Invocation>> known = switch (programs.platform()) {
            case LINUX ->
                Stream.of(
                        ChannelProgramRunner.find(caller, "paplay", Map.of(), path),
                        ChannelProgramRunner.find(caller, "pw-play", Map.of(), path),
                        ChannelProgramRunner.find(caller, "aplay", Map.of(), "-q", path)
                                .filter(_ -> wave));
            case MACOS -> Stream.of(ChannelProgramRunner.find(caller, "afplay", Map.of(), path));
            case WINDOWS ->
                Stream.of(ChannelProgramRunner.powerShell(caller, WINDOWS_SCRIPT, Map.of("NOTICE_SOUND", path))
                        .filter(_ -> wave));
        };
        List<Invocation> present = known.flatMap(Optional::stream).toList();
        if (present.isEmpty()) {
            throw new Failure(
                    Code.DRIVER_UNAVAILABLE,
                    "no installed program plays that sound",
                    wave ? "on Linux, install paplay, pw-play or aplay" : "use a .wav file");
        }
        return present;
    }

    private static Path chimeFile(Caller caller) {
        return caller.folders().run().resolve("chime.wav").toAbsolutePath();
    }

    private static void writeChime(Caller caller) {
        Path file = chimeFile(caller);
        try {
            if (!Files.exists(file)) {
                PrivateFiles.folder(caller.folders().run());
                PrivateFiles.replace(file, chime());
            }
        } catch (IOException e) {
            throw new Failure(
                    Code.STORAGE_ERROR, "cannot write " + PrivateFiles.explain(e), "give the channel a " + PATH);
        }
    }

    /** Two fading notes a fourth apart, as a WAV file of 16-bit mono samples. */
    private static byte[] chime() {
        int perNote = SAMPLES_PER_SECOND / 5;
        int bytes = 2 * perNote * Short.BYTES;
        ByteBuffer wave = ByteBuffer.allocate(44 + bytes).order(ByteOrder.LITTLE_ENDIAN);
        wave.put("RIFF".getBytes(US_ASCII)).putInt(36 + bytes).put("WAVEfmt ".getBytes(US_ASCII));
        wave.putInt(16).putShort((short) 1).putShort((short) 1);
        wave.putInt(SAMPLES_PER_SECOND).putInt(SAMPLES_PER_SECOND * Short.BYTES);
        wave.putShort((short) Short.BYTES).putShort((short) Short.SIZE);
        wave.put("data".getBytes(US_ASCII)).putInt(bytes);
        for (double hertz : new double[] {660, 880}) {
            for (int i = 0; i < perNote; i++) {
                double loudness = 9000 * Math.min(1, i / 100.0) * Math.pow(1 - (double) i / perNote, 2);
                wave.putShort((short) (loudness * Math.sin(2 * Math.PI * hertz * i / SAMPLES_PER_SECOND)));
            }
        }
        return wave.array();
    }
}
