package dev.deskhand.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.caller.Environment;
import dev.deskhand.core.caller.UserFolders;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.rpc.LineReader;
import dev.deskhand.core.storage.OutputFolders;
import dev.deskhand.core.tool.Result;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Locale;

/** This process's standard streams, environment and directory. */
public record Terminal(InputStream in, OutputStream out, PrintStream err, Environment environment, Path directory) {
    /** Takes standard output for the product alone: whatever else prints to it from now on reaches standard error. */
    public static Terminal claim() {
        var err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        System.setOut(err);
        System.setErr(err);
        return new Terminal(
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(realOutput()),
                err,
                originalEnvironment(),
                Path.of("").toAbsolutePath());
    }

    /** Standard output, for text. */
    public PrintStream text() {
        return new PrintStream(out, true, UTF_8);
    }

    /** Tells the user something that does not end the command. */
    void warn(String notice) {
        err.println("deskhand: " + notice);
    }

    /** Tells the user why the command ends, and returns its exit code. */
    int report(Failure failure) {
        err.println("Error: " + failure.getMessage());
        return exitCode(failure.code());
    }

    /** What a script can tell from the exit code alone. */
    static int exitCode(Code code) {
        return switch (code) {
            case INVALID_ARGUMENTS, UNKNOWN_TOOL -> 2;
            case RUNTIME_UNAVAILABLE -> 3;
            case EFFECT_UNKNOWN -> 4;
            default -> 1;
        };
    }

    /** Saves a picture, which a terminal cannot show, in one area of the output folder. */
    Path save(String area, Result.Image image) {
        String ending = image.mime().equals("image/jpeg") ? ".jpg" : ".png";
        return new OutputFolders(OutputFolders.DEFAULT_CAP_BYTES).save(directory, area, ending, image.data());
    }

    UserFolders homes() {
        return new UserFolders(environment);
    }

    /** Asks a question that is answered with yes or no. With nobody there the answer is no. */
    public boolean confirms(String question) {
        err.print(question + " [y/N] ");
        err.flush();
        try {
            return new LineReader(in, 1024).next().orElse(null) instanceof LineReader.Line.Text(String answer)
                    && answer.toLowerCase(Locale.ROOT).startsWith("y");
        } catch (IOException _) {
            return false;
        }
    }

    /** The person at this terminal, as a caller of tools. */
    public Caller caller(String id) {
        return Caller.of(id, directory, environment);
    }

    /** The launcher moves it aside, since the JVM and native libraries write to descriptor 1 whatever we say. */
    private static FileDescriptor realOutput() {
        Integer number = Integer.getInteger("deskhand.outputDescriptor");
        if (number == null) {
            return FileDescriptor.out;
        }
        try {
            // Opening /dev/fd/3 instead would fail on a socket, which is what Node gives its children.
            var constructor = FileDescriptor.class.getDeclaredConstructor(int.class);
            constructor.setAccessible(true);
            return constructor.newInstance(number);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("this Java cannot adopt a descriptor", e);
        }
    }

    /** Undoes the locale that the launcher set for Java's sake. */
    private static Environment originalEnvironment() {
        var environment = new Environment(System.getenv());
        String original = System.getProperty("deskhand.originalLcAll");
        if (original == null) {
            return environment;
        }
        return original.isEmpty() ? environment.without("LC_ALL") : environment.with("LC_ALL", original);
    }
}
