package dev.deskhand.agent.channel;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.deskhand.agent.channel.ChannelProgramRunner.Invocation;
import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.schema.Arg;
import dev.deskhand.core.schema.CamelCase;
import dev.deskhand.core.storage.PrivateFiles;
import dev.deskhand.core.time.Lazy;
import java.io.IOException;
import java.net.http.HttpClient;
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
@CamelCase
record SoundChannel(@Arg(min = 0) @Nullable String soundPath) implements BuiltInChannel {
    private static final String PATH = "soundPath";
    private static final String WINDOWS_SCRIPT =
            "[System.Media.SoundPlayer]::new([string]$env:NOTICE_SOUND).PlaySync()";
    private static final int SAMPLES_PER_SECOND = 22_050;

    @Override
    public Consumer<JsonNode> prepare(Caller caller, ChannelProgramRunner programs, Lazy<HttpClient> http) {
        Path file = soundPath == null
                ? caller.folders().run().resolve("chime.wav").toAbsolutePath()
                : existing(soundPath, caller);
        List<Invocation> players = players(file, programs);
        return _ -> {
            if (soundPath == null) {
                writeChime(file, caller);
            }
            programs.runFirstThatWorks(players);
        };
    }

    private static Path existing(String written, Caller caller) {
        Path file = BuiltInChannel.path(PATH, written, caller);
        if (!Files.isRegularFile(file)) {
            throw BuiltInChannel.wrong(PATH, "names no file", "correct it, or leave it out for a chime");
        }
        return file;
    }

    private static List<Invocation> players(Path file, ChannelProgramRunner programs) {
        String path = file.toString();
        // aplay plays a format that it does not know as loud noise.
        boolean wave = path.toLowerCase(Locale.ROOT).endsWith(".wav");
        Stream<Optional<Invocation>> known = switch (programs.platform()) {
            case LINUX ->
                Stream.of(
                        programs.find("paplay", Map.of(), List.of(path)),
                        programs.find("pw-play", Map.of(), List.of(path)),
                        programs.find("aplay", Map.of(), List.of("-q", path)).filter(_ -> wave));
            case MACOS -> Stream.of(programs.find("afplay", Map.of(), List.of(path)));
            case WINDOWS ->
                wave ? Stream.of(programs.powerShell(WINDOWS_SCRIPT, Map.of("NOTICE_SOUND", path))) : Stream.empty();
        };
        String cure = wave ? "on Linux, install paplay, pw-play or aplay" : "use a .wav file";
        return ChannelProgramRunner.installed(known, "no installed program plays that sound", cure);
    }

    private static void writeChime(Path file, Caller caller) {
        try {
            if (!Files.exists(file)) {
                PrivateFiles.folder(caller.folders().run());
                PrivateFiles.replace(file, chime());
            }
        } catch (IOException e) {
            throw PrivateFiles.unwritable(e, "give the channel a " + PATH);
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
