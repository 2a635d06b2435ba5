package dev.deskhand.lsp.server;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.core.time.Deadline;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.jsonrpc.MessageIssueException;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseMessage;
import org.eclipse.lsp4j.jsonrpc.validation.ReflectiveMessageValidator;
import org.jspecify.annotations.Nullable;

/** Turns a server's replies into values, and its silence, refusals and nonsense into coded failures. */
public record LspReplies(String name, LspConnection connection, Duration limit) {
    private static final Set<Integer> ASK_AGAIN = Set.of(
            ResponseErrorCode.ContentModified.getValue(),
            ResponseErrorCode.ServerCancelled.getValue(),
            ResponseErrorCode.RequestCancelled.getValue());

    /** Throws if the answer lacks a required part. Not asked of every answer, since servers omit parts that nobody needs. */
    public void requireWhole(@Nullable Object answer) {
        var message = new ResponseMessage();
        message.setId(0);
        message.setResult(answer);
        try {
            new ReflectiveMessageValidator().consume(message);
        } catch (MessageIssueException e) {
            throw faulty(
                    Code.PROTOCOL_ERROR,
                    "left a required part out of its answer: "
                            + Texts.oneLine(e.getIssues().getFirst().getText()));
        }
    }

    <T> T await(CompletableFuture<T> reply, String what, Deadline deadline) {
        if (!connection.arrives(reply, deadline)) {
            throw faulty(Code.TIMEOUT, "did not answer the " + what + " request within " + limit.toMillis() + " ms")
                    .with("timed_out", true);
        }
        return valueOf(reply, what);
    }

    <T> T valueOf(CompletableFuture<T> reply, String what) {
        if (!reply.isCompletedExceptionally()) {
            return reply.join();
        }
        Throwable error = reply.exceptionNow();
        int code = codeOf(error);
        String said =
                Texts.cut(String.valueOf(error.getMessage()).lines().limit(2).collect(Collectors.joining(" ")), 500);
        if (code == ResponseErrorCode.MethodNotFound.getValue()) {
            throw new Failure(Code.NOT_SUPPORTED, name + " does not offer " + what, "use another tool");
        } else if (code == ResponseErrorCode.ParseError.getValue()) {
            throw faulty(Code.PROTOCOL_ERROR, "gave an unreadable answer to the " + what + " request: " + said);
        }
        throw new Failure(
                Code.SERVER_REFUSED,
                name + " refused the " + what + " request: " + said.replaceAll("\\.$", ""),
                "check the arguments and the file's diagnostics");
    }

    static boolean worthRepeating(CompletableFuture<?> reply) {
        return reply.isCompletedExceptionally() && ASK_AGAIN.contains(codeOf(reply.exceptionNow()));
    }

    private static int codeOf(Throwable error) {
        return error instanceof ResponseErrorException refusal
                ? refusal.getResponseError().getCode()
                : ResponseErrorCode.ParseError.getValue();
    }

    private Failure faulty(Code code, String how) {
        return new Failure(code, name + " " + how, "try again, or use lsp_restart_server");
    }
}
