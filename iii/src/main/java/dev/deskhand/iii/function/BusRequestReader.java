package dev.deskhand.iii.function;

import dev.deskhand.core.json.Json;
import dev.deskhand.core.schema.RecordSchema;
import dev.deskhand.core.schema.SchemaMismatch;
import dev.deskhand.iii.bus.BusError;
import java.math.BigInteger;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads requests as the bus's callers expect: unknown fields are passed over, and a known one must have its very type. */
final class BusRequestReader {
    /** The greatest uint32. */
    static final long UINT = 0xFFFF_FFFFL;

    private static final double GREATEST = 0x1p53;

    private BusRequestReader() {}

    static <A extends Record> A read(Class<A> type, JsonNode data) {
        if (!data.isObject() && !data.isNull() && !data.isMissingNode()) {
            throw malformed("the request is not an object");
        }
        ObjectNode known = Json.object();
        for (var field : RecordSchema.of(type).fields()) {
            JsonNode value = data.path(field.name());
            if (data.hasNonNull(field.name())) {
                require(value, field.schema(), field.name());
                known.set(field.name(), value.isNumber() ? bounded(value.bigIntegerValue()) : value);
            } else if (field.required()) {
                throw malformed("missing field `" + field.name() + "`");
            }
        }
        try {
            return RecordSchema.of(type).read(known);
        } catch (SchemaMismatch mismatch) {
            throw malformed(
                    mismatch.toFailure().reason() + "; " + mismatch.toFailure().nextStep());
        }
    }

    /** Every wider number is cut to some limit anyway. */
    private static JsonNode bounded(BigInteger number) {
        return Json.tree((long) Math.clamp(number.doubleValue(), -GREATEST, GREATEST));
    }

    private static void require(JsonNode value, JsonNode schema, String name) {
        String type = schema.path("type").asString();
        boolean fits = switch (type) {
            case "string" -> value.isString();
            case "integer" -> value.isIntegralNumber();
            case "boolean" -> value.isBoolean();
            case "array" -> value.isArray() && value.valueStream().allMatch(JsonNode::isString);
            default -> value.isObject() && value.valueStream().allMatch(JsonNode::isString);
        };
        if (!fits) {
            throw malformed("invalid type for `" + name + "`, expected " + type
                    + (type.equals("array") || type.equals("object") ? " of strings" : ""));
        }
    }

    private static BusError malformed(String why) {
        return new BusError(BusError.FAILED, "serialization error: " + why);
    }
}
