package dev.deskhand.agent.continuation;

import java.util.List;

/** What a function waits for: a name with its argument, or others nested under {@code all}, {@code any} and {@code not}. */
sealed interface FunctionCondition {
    record Named(String name, String argument) implements FunctionCondition {}

    record All(List<FunctionCondition> parts) implements FunctionCondition {}

    record Any(List<FunctionCondition> parts) implements FunctionCondition {}

    record Not(FunctionCondition part) implements FunctionCondition {}

    record Constant(boolean value) implements FunctionCondition {}
}
