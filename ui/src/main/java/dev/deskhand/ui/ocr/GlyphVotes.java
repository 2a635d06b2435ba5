package dev.deskhand.ui.ocr;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sorts a grid's cells by their shapes, and settles which character each shape is from all that was read for it. */
final class GlyphVotes {
    /** Each round lines the readings up with the cells better, by the characters that the last one settled. */
    private static final int ROUNDS = 3;

    /** What it costs to take a character as added, dropped or changed; and a blank for a character. */
    private static final int SLIP = 3;

    private static final int OUT_OF_STEP = 7;

    /** {@code glyphs} has null for a blank. */
    private record Ballot(List<@Nullable GridGlyph> glyphs, String read) {}

    private record Claim(GridGlyph glyph, char character, int votes, int all) {}

    private final List<GridGlyph> glyphs = new ArrayList<>();
    private final Map<InkImage, Optional<GridGlyph>> byImage = new HashMap<>();
    private final List<Ballot> ballots = new ArrayList<>();
    private int baseline;
    private int agreeing;

    /** Nothing for a blank cell. */
    Optional<GridGlyph> glyphOf(InkImage cell) {
        return byImage.computeIfAbsent(
                cell,
                _ -> GridGlyph.of(cell)
                        .map(fresh -> glyphs.stream()
                                .filter(glyph -> glyph.matches(cell))
                                .findFirst()
                                .orElseGet(() -> {
                                    glyphs.add(fresh);
                                    return fresh;
                                })));
    }

    int shapes() {
        return glyphs.size();
    }

    void add(List<@Nullable GridGlyph> line, String read) {
        ballots.add(new Ballot(line, read));
    }

    /** The part of all that was read that agrees with what has been settled. */
    double agreement() {
        return (double) agreeing
                / Math.max(
                        1,
                        ballots.stream()
                                .mapToInt(ballot -> ballot.read.replace(" ", "").length())
                                .sum());
    }

    void settle() {
        Map<Integer, Long> bottoms = glyphs.stream()
                .collect(Collectors.groupingBy(glyph -> glyph.ink.y() + glyph.ink.h(), Collectors.counting()));
        baseline = Collections.max(bottoms.entrySet(), Map.Entry.comparingByValue())
                .getKey();
        for (int round = 0; round < ROUNDS; round++) {
            var votes = new HashMap<GridGlyph, Map<Character, Integer>>();
            ballots.forEach(ballot -> cast(ballot, votes));
            count(votes);
        }
    }

    /** Lines a reading up with its cells at the least cost, and counts each character for the shape that it meets. */
    private void cast(Ballot ballot, Map<GridGlyph, Map<Character, Integer>> votes) {
        int[][] cost = new int[ballot.glyphs.size() + 1][ballot.read.length() + 1];
        for (int i = 0; i <= ballot.glyphs.size(); i++) {
            for (int j = 0; j <= ballot.read.length(); j++) {
                cost[i][j] = i == 0 || j == 0
                        ? SLIP * (i + j)
                        : Math.min(
                                cost[i - 1][j - 1] + costOf(ballot.glyphs.get(i - 1), ballot.read.charAt(j - 1)),
                                Math.min(cost[i - 1][j], cost[i][j - 1]) + SLIP);
            }
        }
        for (int i = ballot.glyphs.size(), j = ballot.read.length(); i > 0 && j > 0; ) {
            GridGlyph glyph = ballot.glyphs.get(i - 1);
            char read = ballot.read.charAt(j - 1);
            if (cost[i][j] == cost[i - 1][j - 1] + costOf(glyph, read)) {
                if (glyph != null && read != ' ') {
                    votes.computeIfAbsent(glyph, _ -> new HashMap<>())
                            .merge(glyph.fitted(read, baseline), 1, Integer::sum);
                }
                i--;
                j--;
            } else if (cost[i][j] == cost[i - 1][j] + SLIP) {
                i--;
            } else {
                j--;
            }
        }
    }

    /** Different shapes are different characters where the votes allow it, the clearest claim first. */
    private void count(Map<GridGlyph, Map<Character, Integer>> votes) {
        var claims = new ArrayList<Claim>();
        for (GridGlyph glyph : glyphs) {
            Map<Character, Integer> own = votes.getOrDefault(glyph, Map.of());
            int all = own.values().stream().mapToInt(Integer::intValue).sum();
            own.forEach((character, count) -> claims.add(new Claim(glyph, character, count, all)));
            glyph.settle(glyph.fitted(GridGlyph.UNKNOWN, baseline), true);
        }
        claims.sort(Comparator.comparingDouble((Claim claim) -> -claim.votes / (claim.all + 1.0))
                .thenComparingInt(Claim::character));
        var won = new HashMap<GridGlyph, Claim>();
        var taken = new HashMap<Character, GridGlyph>();
        for (Claim claim : claims) {
            GridGlyph holder = taken.get(claim.character);
            if (!won.containsKey(claim.glyph)
                    && claim.votes * 8 >= claim.all
                    && (holder == null || holder.isTwinOf(claim.glyph))) {
                taken.putIfAbsent(claim.character, claim.glyph);
                won.put(claim.glyph, claim);
            }
        }
        agreeing = votes.values().stream()
                .mapToInt(own -> Collections.max(own.values()))
                .sum();
        // What is left was misread every time.
        claims.reversed().forEach(claim -> claim.glyph.settle(claim.character, true));
        won.forEach((glyph, claim) -> glyph.settle(
                claim.character,
                claims.stream()
                        .anyMatch(rival -> rival.glyph.equals(glyph)
                                && rival.votes * 3 > claim.votes * 2
                                && !taken.containsKey(rival.character))));
    }

    private static int costOf(@Nullable GridGlyph glyph, char read) {
        if (glyph == null || read == ' ') {
            return glyph == null && read == ' ' ? 0 : OUT_OF_STEP;
        }
        return glyph.character() == read ? 0 : glyph.character() == GridGlyph.UNKNOWN ? SLIP - 1 : SLIP;
    }
}
