package dev.deskhand.desktop.wire;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Texts;
import dev.deskhand.desktop.driver.ElementScope;
import dev.deskhand.desktop.driver.Gesture;
import dev.deskhand.desktop.driver.TreeQuery;
import dev.deskhand.desktop.driver.Window;
import dev.deskhand.desktop.driver.WindowList;
import dev.deskhand.desktop.driver.Windows;
import dev.deskhand.desktop.screenshot.ScreenCapturer;
import dev.deskhand.ui.geometry.Size;
import dev.deskhand.ui.imaging.EncodedPicture;
import dev.deskhand.ui.imaging.ImageFormat;
import dev.deskhand.ui.keys.Key;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The messages that carry requests and their answers. They keep cua's envelope, and add an id so that they may overlap. */
public final class ExecutorProtocol {
    /** Enough for the largest picture as base64. */
    public static final int MAX_MESSAGE_BYTES = 48 << 20;

    public static final String PREFIX = "deskhand.";
    public static final String CANCEL = PREFIX + "Cancel";

    private static final int IMAGE_HEAD = 18;

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    private interface Tagged {}

    /** Each level of a tree takes two of JSON. */
    private static final JsonMapper MAPPER = ProtocolNames.appliedTo(JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(2 * TreeQuery.DEEPEST + 20)
                            .maxStringLength(MAX_MESSAGE_BYTES)
                            .build())
                    .build()))
            .addMixIn(Gesture.class, Tagged.class)
            .addMixIn(Key.class, Tagged.class)
            .addMixIn(ElementScope.class, Tagged.class)
            .addMixIn(Windows.Change.class, Tagged.class)
            .changeDefaultVisibility(seen -> seen.withIsGetterVisibility(JsonAutoDetect.Visibility.NONE))
            .disable(EnumFeature.READ_ENUMS_USING_TO_STRING, EnumFeature.WRITE_ENUMS_USING_TO_STRING)
            .build();

    private static final Map<String, Class<?>> REQUESTS = Arrays.stream(ExecutorRequest.class.getPermittedSubclasses())
            .collect(Collectors.toUnmodifiableMap(type -> PREFIX + ProtocolNames.tagOf(type), type -> type));

    private ExecutorProtocol() {}

    /** Throws {@code protocol_error} unless the text is a JSON object. */
    public static JsonNode parse(String message) {
        try {
            if (MAPPER.readTree(message) instanceof ObjectNode object) {
                return object;
            }
        } catch (JacksonException _) {
            // The parser's message would quote the text, which may be something typed.
        }
        throw garbled("a message is not a JSON object, or is nested too deeply");
    }

    public static String request(long id, ExecutorRequest<?> request, Duration limit) {
        String command = PREFIX + ProtocolNames.tagOf(request.getClass());
        return write(Map.of("id", id, "command", command, "params", request, "timeout_ms", limit.toMillis()));
    }

    public static String cancel(long id) {
        return write(Map.of("command", CANCEL, "params", Map.of("id", id)));
    }

    public static ExecutorRequest<?> requestIn(JsonNode message) {
        String command = message.path("command").asString("");
        Class<?> type = REQUESTS.get(command);
        if (type == null) {
            throw new Failure(
                    Code.NOT_SUPPORTED, "the executor does not know " + Texts.quote(command, 60), "upgrade it");
        }
        return (ExecutorRequest<?>) read(message.path("params"), MAPPER.constructType(type));
    }

    public static String answer(long id, Object value) {
        var answer = new HashMap<>(Map.of("id", id, "success", true, "value", value));
        if (value instanceof WindowList list) {
            answer.put("value", list.windows());
            list.omission().ifPresent(omission -> answer.put("omission", omission));
        }
        return write(answer);
    }

    public static String refusal(long id, Failure failure) {
        return write(MAPPER.createObjectNode()
                .put("id", id)
                .put("success", false)
                .put("code", failure.code().wireName())
                .put("error", failure.reason())
                .put("next_step", failure.nextStep())
                .put("sent", ProtocolNames.nameOf(failure.sent()))
                .putPOJO("details", failure.details()));
    }

    public static String event(ExecutorRequest.Topic topic) {
        return write(Map.of("event", topic));
    }

    /** Nothing for an answer, and for an event of a later release. */
    public static Optional<ExecutorRequest.Topic> topicIn(JsonNode message) {
        return ProtocolNames.constantNamed(
                ExecutorRequest.Topic.class, message.path("event").asString(""));
    }

    /** The answer's value; a refusal is thrown as the failure that it was. */
    @SuppressWarnings("unchecked") // The type is read from the request's own declaration.
    public static <R> R valueIn(JsonNode answer, ExecutorRequest<R> request) {
        if (!answer.path("success").asBoolean(false)) {
            throw failureIn(answer);
        } else if (request instanceof ExecutorRequest.ListWindows) {
            return (R) new WindowList(
                    List.of((Window[]) read(answer.path("value"), MAPPER.constructType(Window[].class))),
                    answer.optional("omission").map(ExecutorProtocol::words));
        }
        return (R) read(
                answer.path("value"),
                MAPPER.getTypeFactory()
                        .findTypeParameters(MAPPER.constructType(request.getClass()), ExecutorRequest.class)[0]);
    }

    public static JsonNode hello(ExecutorHello hello) {
        return MAPPER.valueToTree(hello);
    }

    public static ExecutorHello helloIn(JsonNode value) {
        return (ExecutorHello) read(value, MAPPER.constructType(ExecutorHello.class));
    }

    /** The request's id, the format, width, height and whether it is blank; then the picture. */
    public static ByteBuffer image(long id, ScreenCapturer.EncodedImage image) {
        EncodedPicture picture = image.picture();
        return ByteBuffer.allocate(IMAGE_HEAD + picture.bytes().length)
                .putLong(id)
                .put((byte) (picture.format() == ImageFormat.PNG ? 0 : 1))
                .putInt(picture.size().width())
                .putInt(picture.size().height())
                .put((byte) (image.blank() ? 1 : 0))
                .put(picture.bytes())
                .flip();
    }

    public static long idIn(byte[] message) {
        if (message.length <= IMAGE_HEAD) {
            throw garbled("a picture is cut short");
        }
        return ByteBuffer.wrap(message).getLong();
    }

    public static ScreenCapturer.EncodedImage imageIn(byte[] message) {
        ByteBuffer head = ByteBuffer.wrap(message).position(Long.BYTES);
        ImageFormat format = head.get() == 0 ? ImageFormat.PNG : ImageFormat.JPEG;
        var size = new Size(head.getInt(), head.getInt());
        if (size.width() < 1 || size.height() < 1) {
            throw garbled("a picture has no size");
        }
        return new ScreenCapturer.EncodedImage(
                new EncodedPicture(format, size, Arrays.copyOfRange(message, IMAGE_HEAD, message.length)),
                head.get() != 0);
    }

    private static Failure failureIn(JsonNode answer) {
        String name = answer.path("code").asString("");
        Code code = Arrays.stream(Code.values())
                .filter(known -> known.wireName().equals(name))
                .findFirst()
                .orElse(Code.PROTOCOL_ERROR);
        var failure = new Failure(code, words(answer.path("error")), words(answer.path("next_step")))
                .withSent(ProtocolNames.constantNamed(
                                Failure.Sent.class, answer.path("sent").asString(""))
                        .orElse(Failure.Sent.UNKNOWN));
        for (var detail : answer.path("details").properties()) {
            // Only counts and flags, so that the far end cannot overwrite the metadata that names things.
            if (detail.getValue().isNumber()) {
                failure = failure.with(detail.getKey(), detail.getValue().numberValue());
            } else if (detail.getValue().isBoolean() && !detail.getKey().equals("error")) {
                failure = failure.with(detail.getKey(), detail.getValue().booleanValue());
            }
        }
        return failure;
    }

    private static String words(JsonNode text) {
        return Texts.oneLine(Texts.cut(text.asString(""), 2000));
    }

    private static Object read(JsonNode value, JavaType type) {
        try {
            Object read = MAPPER.treeToValue(value, type);
            if (read != null) {
                return read;
            }
        } catch (JacksonException _) {
            // As above, the message could quote what was typed.
        }
        throw garbled("a message does not hold a valid " + type.getRawClass().getSimpleName());
    }

    private static String write(Object message) {
        // A lone surrogate cannot travel as UTF-8, and replacing it would type something else.
        String text = MAPPER.writeValueAsString(message);
        if (text.codePoints().noneMatch(Texts::isSurrogate)) {
            return text;
        }
        return text.codePoints()
                .mapToObj(point ->
                        Texts.isSurrogate(point) ? "\\u" + Integer.toHexString(point) : Character.toString(point))
                .collect(Collectors.joining());
    }

    private static Failure garbled(String what) {
        return new Failure(Code.PROTOCOL_ERROR, what, "check that both ends are Deskhand, and upgrade the older");
    }
}
