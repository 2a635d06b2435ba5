package dev.deskhand.core.collection;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class BoundedMapTest {
    @Test
    void aReadKeepsAnEntryOnlyWhereUseCounts() {
        var dropped = new ArrayList<String>();
        Map<String, Integer> newest = BoundedMap.newest(2);
        Map<String, Integer> lastUsed = BoundedMap.lastUsed(2, (key, value) -> dropped.add(key + value));
        for (var map : List.of(newest, lastUsed)) {
            map.put("a", 1);
            map.put("b", 2);
            assertThat(map.get("a")).isEqualTo(1);
            map.computeIfAbsent("c", _ -> 3);
        }
        assertThat(newest).containsOnlyKeys("b", "c");
        assertThat(lastUsed).containsOnlyKeys("a", "c");
        assertThat(dropped).containsExactly("b2");
    }

    @Test
    void aMemberThatIsAddedAgainStays() {
        Set<String> members = BoundedMap.set(2);
        members.addAll(List.of("a", "b", "a", "c"));
        assertThat(members).containsExactly("a", "c");
    }
}
