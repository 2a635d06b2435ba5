package dev.deskhand.bench.measure;

import java.io.PrintStream;
import java.util.Locale;

/** Prints a Markdown table, a row as soon as it is measured, with each target met or missed. */
public final class BenchmarkReport {
    private final PrintStream out;
    private boolean allMet = true;

    public BenchmarkReport(PrintStream out) {
        this.out = out;
        out.println("| Work | Deskhand | Beside | Result | Target | Met |");
        out.println("|---|---|---|---|---|---|");
    }

    /** A time that should be at least {@code times} shorter than a peer's. */
    public void faster(String work, double ourMillis, String peer, double peerMillis, double times) {
        double ratio = peerMillis / ourMillis;
        row(
                work,
                millis(ourMillis),
                peer + " " + millis(peerMillis),
                number(ratio) + "x as fast",
                "at least " + number(times) + "x",
                ratio >= times);
    }

    /** A time that should be at most {@code times} another. */
    public void within(String work, double ourMillis, String other, double otherMillis, double times) {
        double ratio = ourMillis / otherMillis;
        row(
                work,
                millis(ourMillis),
                other + " " + millis(otherMillis),
                number(ratio) + "x its time",
                "at most " + number(times) + "x",
                ratio <= times);
    }

    /** An amount with a fixed limit; {@code beside} names a peer's, or is empty. */
    public void atMost(String work, double amount, String unit, String beside, double limit) {
        row(work, number(amount) + " " + unit, beside, "", "at most " + number(limit), amount <= limit);
    }

    /** A figure that has no target. */
    public void note(String work, String ours, String beside) {
        out.println("| " + String.join(" | ", work, ours, beside) + " | | | |");
    }

    public void row(String work, String ours, String beside, String result, String target, boolean met) {
        allMet &= met;
        out.println("| " + String.join(" | ", work, ours, beside, result, target, met ? "yes" : "**no**") + " |");
    }

    public boolean allMet() {
        return allMet;
    }

    public static String millis(double millis) {
        return number(millis) + " ms";
    }

    /** About three significant digits, and none after the point that says nothing. */
    public static String number(double value) {
        String format = Math.abs(value) >= 100 ? "%,.0f" : Math.abs(value) >= 10 ? "%.1f" : "%.2f";
        return String.format(Locale.ROOT, format, value)
                .replaceAll("(\\.\\d*?)0+$", "$1")
                .replaceAll("\\.$", "");
    }
}
