import dev.deskhand.app.api.Deskhand;
import dev.deskhand.core.tool.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Boots a private desktop, clicks on it, and saves a picture of it as screenshot.png. */
public class Screenshot {
    public static void main(String[] arguments) throws IOException {
        try (Deskhand deskhand = Deskhand.builder().tools("computer").sandboxOnly().open()) {
            print(deskhand.call("computer_start", Map.of("width", 800, "height", 600, "network", false)));
            print(deskhand.call("computer_click", Map.of("x", 400, "y", 300)));
            Result shot = print(deskhand.call("computer_screenshot", Map.of()));
            Files.write(Path.of("screenshot.png"), shot.images().getFirst().data());
        }
    }

    private static Result print(Result result) {
        if (!result.ok()) {
            throw new IllegalStateException(result.text());
        }
        System.out.println(result.text());
        return result;
    }
}
