package dev.deskhand.core.toolbox;

import dev.deskhand.core.caller.Caller;
import dev.deskhand.core.tool.Interceptor;
import java.util.List;

/** An interceptor that also has something to say when a caller connects. */
public interface InstructionSource extends Interceptor {
    /** For the caller's model, after the tools' own instructions; empty if there is nothing. */
    String instructions(Caller caller);

    /** For the user. */
    List<String> warnings(Caller caller);
}
