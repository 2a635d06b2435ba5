package dev.deskhand.drivers.linux.dbus;

import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** A value from a peer, who may have sent any type: what is not of the type asked for reads as empty. */
public record DbusValue(@Nullable Object content) {
    public static final DbusValue NONE = new DbusValue(null);

    public boolean isPresent() {
        return content != null;
    }

    public String text() {
        return content instanceof String text ? text : "";
    }

    public long number() {
        return content instanceof Number number ? number.longValue() : 0;
    }

    public int integer() {
        return (int) number();
    }

    public OptionalDouble fraction() {
        return content instanceof Number number ? OptionalDouble.of(number.doubleValue()) : OptionalDouble.empty();
    }

    public boolean isTrue() {
        return content instanceof Boolean flag && flag;
    }

    /** The number of items in an array, or of fields in a structure. */
    public int size() {
        return parts().size();
    }

    public DbusValue at(int index) {
        List<?> parts = parts();
        return index < parts.size() ? new DbusValue(parts.get(index)) : NONE;
    }

    /** The entry of a dictionary that has this key. */
    public DbusValue get(String key) {
        return items().stream()
                .filter(entry -> entry.at(0).text().equals(key))
                .findFirst()
                .orElse(NONE)
                .at(1);
    }

    public List<DbusValue> items() {
        return parts().stream().map(DbusValue::new).toList();
    }

    private List<?> parts() {
        return content instanceof List<?> list ? list : List.of();
    }
}
