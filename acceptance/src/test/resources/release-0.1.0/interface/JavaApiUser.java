import dev.deskhand.app.api.Deskhand;
import dev.deskhand.app.api.ToolInfo;
import dev.deskhand.core.tool.Result;
import java.nio.file.Path;
import java.util.Map;

/** Uses every member that the manual of release 0.1.0 shows. It must compile unchanged. */
public class JavaApiUser {
    public static void main(String[] arguments) {
        Deskhand.builder().role("never opened").sandboxOnly();
        try (Deskhand deskhand = Deskhand.builder()
                .workspace(Path.of("").toAbsolutePath())
                .environment(System.getenv())
                .tools("computer_screenshot,computer_move,computer_click")
                .open()) {
            for (ToolInfo tool : deskhand.tools()) {
                if (tool.name().endsWith("click") && !tool.description().isEmpty() && !deskhand.instructions().isEmpty()) {
                    System.out.println("listed " + tool.name());
                }
            }
            Result shot = deskhand.call("computer_screenshot", Map.of());
            if (shot.ok() && shot.images().getFirst().data().length > 0) {
                System.out.println("pictured " + shot.images().getFirst().mime());
            }
            System.out.println("moved " + deskhand.submit("computer_move", Map.of("x", 4, "y", 3)).join().ok());
            Result refused = deskhand.call("computer_click", "{\"nonsense\": 1}");
            if (refused.text().startsWith("Error: ")) {
                System.out.println("refused " + refused.metadata().get("code"));
            }
        }
    }
}
