package dev.deskhand.ui.imaging;

import java.util.Arrays;

/**
 * A canonical prefix code as deflate defines it.
 *
 * @param words each symbol's bits, already reversed into the order in which they are written
 */
record HuffmanCode(int[] lengths, int[] words) {
    private static final int MAX_LENGTH = 15;

    /** A short code for symbols that occur so often. At least two of them must occur. */
    static HuffmanCode forCounts(int[] counts) {
        int[] lengths = new int[counts.length];
        // Flattening the counts makes the tree shallower, and is rarely needed.
        int flattening = 0;
        while (assignDepths(counts, flattening, lengths) > MAX_LENGTH) {
            flattening++;
        }
        int[] words = new int[counts.length];
        int next = 0;
        for (int length = 1; length <= MAX_LENGTH; length++, next <<= 1) {
            for (int symbol = 0; symbol < lengths.length; symbol++) {
                if (lengths[symbol] == length) {
                    words[symbol] = Integer.reverse(next++) >>> (32 - length);
                }
            }
        }
        return new HuffmanCode(lengths, words);
    }

    /** Joins the two lightest nodes until one is left. Joined nodes come out sorted, so they need no heap. */
    private static int assignDepths(int[] counts, int flattening, int[] depths) {
        long[] leaves = new long[counts.length];
        int used = 0;
        for (int symbol = 0; symbol < counts.length; symbol++) {
            if (counts[symbol] > 0) {
                leaves[used++] = (long) Math.max(1, counts[symbol] >> flattening) << 32 | symbol;
            }
        }
        Arrays.sort(leaves, 0, used);
        long[] weights = new long[2 * used - 1];
        int[] parents = new int[weights.length];
        for (int leaf = 0; leaf < used; leaf++) {
            weights[leaf] = leaves[leaf] >>> 32;
        }
        int nextLeaf = 0;
        int nextJoined = used;
        for (int node = used; node < weights.length; node++) {
            for (int side = 0; side < 2; side++) {
                boolean takeLeaf = nextLeaf < used && (nextJoined == node || weights[nextLeaf] <= weights[nextJoined]);
                int child = takeLeaf ? nextLeaf++ : nextJoined++;
                weights[node] += weights[child];
                parents[child] = node;
            }
        }
        int[] levels = new int[weights.length];
        int deepest = 0;
        for (int node = weights.length - 2; node >= 0; node--) {
            levels[node] = levels[parents[node]] + 1;
            if (node < used) {
                depths[(int) leaves[node]] = levels[node];
                deepest = Math.max(deepest, levels[node]);
            }
        }
        return deepest;
    }
}
