package dev.deskhand.app.product;

import dev.deskhand.core.tool.Call;
import dev.deskhand.core.tool.Interceptor;
import dev.deskhand.core.tool.Result;
import dev.deskhand.core.tool.Tool;
import dev.deskhand.desktop.control.InputGuard;

/** Extends the emergency stop to the browser tools that do more than look. */
final class BrowserStop implements Interceptor {
    private final InputGuard guard = new InputGuard();

    @Override
    public Result intercept(Call call, Chain chain) {
        String name = call.tool().name();
        // A screenshot counts as adding something only because it may save a file.
        boolean looks = call.tool().effect() == Tool.Effect.READS || name.equals("browse_screenshot");
        return name.startsWith("browse_") && !looks ? guard.pausable(call, chain) : chain.proceed(call);
    }
}
