package dev.deskhand.lsp.disk;

import dev.deskhand.core.text.Utf8;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.BitSet;
import java.util.HashSet;

/** A Bloom filter of a file's words, so that a search reads only the files that may hold its word. */
final class WordFilter {
    /** For a file whose words are not known: one that is very large, or no UTF-8. */
    static final WordFilter OPAQUE = new WordFilter(new BitSet(), 0);

    private static final int MAX_BYTES = 2 << 20;
    private static final int BITS_PER_WORD = 12;
    private static final int PROBES = 4;

    private final BitSet bits;
    private final int size;

    private WordFilter(BitSet bits, int size) {
        this.bits = bits;
        this.size = size;
    }

    static WordFilter of(Path file) {
        try {
            var found = Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            if (!found.isRegularFile()) {
                return of("");
            }
            return found.size() > MAX_BYTES ? OPAQUE : of(Utf8.decode(Files.readAllBytes(file), ""));
        } catch (IOException _) {
            return OPAQUE;
        }
    }

    static WordFilter of(String text) {
        int[] hashes = hashes(text);
        int size = (hashes.length + 1) * BITS_PER_WORD;
        var bits = new BitSet(size);
        for (int hash : hashes) {
            for (int probe = 0; probe < PROBES; probe++) {
                bits.set(bit(hash, probe, size));
            }
        }
        return new WordFilter(bits, size);
    }

    /** Of each different run of ASCII letters, digits and underscores. */
    static int[] hashes(String text) {
        var found = new HashSet<Integer>();
        int hash = 0;
        for (int i = 0; i <= text.length(); i++) {
            char c = i < text.length() ? text.charAt(i) : ' ';
            if (c < 128 && (c == '_' || Character.isLetterOrDigit(c))) {
                hash = hash * 131 + c;
            } else if (hash != 0) {
                found.add(hash);
                hash = 0;
            }
        }
        return found.stream().mapToInt(Integer::intValue).toArray();
    }

    boolean isOpaque() {
        return size == 0;
    }

    /** {@code hashes} are those of one name, which may consist of several runs. */
    boolean mayHold(int[] hashes) {
        for (int hash : hashes) {
            for (int probe = 0; probe < PROBES; probe++) {
                if (!bits.get(bit(hash, probe, size))) {
                    return false;
                }
            }
        }
        return true;
    }

    private static int bit(int hash, int probe, int size) {
        long mixed = (hash + probe * 0x632BE59BD9B4E019L) * 0x9E3779B97F4A7C15L;
        return (int) ((((mixed ^ (mixed >>> 29)) * 0xBF58476D1CE4E5B9L) >>> 33) % size);
    }
}
