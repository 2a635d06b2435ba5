package dev.deskhand.browser.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Hides the credentials in one request and its answer, which it knows by their names and shapes, and then wherever else
 * they turn up. It parses nothing, so that a body that is cut or malformed is masked too.
 */
public final class CredentialMask {
    public static final String MASKED = "[masked]";

    private static final int SHORTEST_LEARNT = 6;
    private static final int MOST_NESTING = 3;
    private static final int MOST_LEARNT = 50;

    private static final Pattern SECRET_NAME = Pattern.compile("passw|passphrase|passcode|secret|credential|csrf|xsrf"
            + "|apikey|accesskey|privatekey|subscriptionkey|authkey|sessionkey|authorization|signature|cardnumber"
            + "|securitycode|codeverifier|assertion|samlresponse|(?:token|sessionid|sessid|session|cookie)\\d?$");
    private static final Set<String> SECRET_WORDS = Set.of(
            "pass", "pwd", "pw", "pin", "otp", "totp", "cvv", "cvc", "ssn", "jwt", "auth", "sid", "sig", "bearer");

    /** These name a credential only when the value looks like one. */
    private static final Set<String> DOUBTFUL_NAMES = Set.of("key", "code", "ticket", "nonce", "access", "refresh");

    private static final Pattern WORD_BREAK = Pattern.compile("[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])");
    private static final Pattern LABEL = Pattern.compile("\\[(?:masked|password|secret:[^\\]\\s]{1,64})]");

    // In each of these, group 1 is the name and the last group that took part is the value.
    private static final Pattern PARAMETER =
            Pattern.compile("(?:^|(?<=[?&#;\\s]))([\\w.%\\[\\]$:-]{1,100}+)=([^&#\\s\"'<>\\\\]++)");
    private static final Pattern MEMBER = Pattern.compile("(?<![\\w-])([\\w-]{1,100}+)[\"']?\\s{0,20}+[:=]\\s{0,20}+"
            + "(?:\\[\\s{0,40}+)?(?:\"((?:[^\"\\\\]++|\\\\.)*+)|'([^'\\n]*+)|(?<=[\\s:])(-?\\d++))");
    private static final Pattern PRINTED_MEMBER =
            Pattern.compile("[{,] ?([\\w-]{1,100}+): ([^\\s,{}\\[\\]\"']++)(?=[,}])");
    private static final Pattern QUOTED_MEMBER =
            Pattern.compile("\\\\\"([\\w-]{1,100}+)\\\\\"\\s{0,20}+:\\s{0,20}+\\\\\"((?:[^\"\\\\]++|\\\\[^\"])*+)");
    private static final Pattern PART = Pattern.compile(
            "; name=\"([^\"\\r\\n]{1,100}+)\"[^\\r\\n]*+(?:\\r?\\n[^\\r\\n]++){0,5}+\\r?\\n\\r?\\n([^\\r\\n]*+)");
    private static final Pattern ELEMENT =
            Pattern.compile("<([\\w:.-]{1,100}+)(?:\\s[^<>]{0,300}+)?>([^<>\\s][^<>]*+)</");
    private static final Pattern FIELD = Pattern.compile(
            "\\sname=[\"']?([\\w.\\[\\]-]{1,100}+)[^<>]{0,200}?\\s(?:value|content)=[\"']?([^\"'<>\\s]++)");

    private static final Pattern USER_INFO = Pattern.compile("(://)([^/\\s@\"'?#]{1,500}+)@");
    private static final Pattern TOKEN = Pattern.compile("(?<![\\w-])(Bearer )?((?<=Bearer )[\\w.~+/=-]{12,}+"
            + "|eyJ[\\w-]{8,}+\\.[\\w-]{4,}+(?:\\.[\\w-]*+)?|(?:[sr]k[_-]|gh[pousr]_|xox[abp]-|AKIA)[\\w-]{16,}+)");

    private final SecretMask secrets;
    private final Set<String> learnt = new HashSet<>();
    private final SecretMask repeats = new SecretMask();

    public CredentialMask(SecretMask secrets) {
        this.secrets = secrets;
    }

    /** A URL or a body. */
    public String text(String text) {
        return mask(text, _ -> true, 0);
    }

    /** The text of an error, where {@code "password": "is too short"} is the reason and no credential. */
    public String refusal(String text) {
        return mask(text, value -> !value.contains(" ") && (value.length() >= 20 || value.matches(".*\\d.*")), 0);
    }

    /** A header's value. The names of cookies and the scheme of an authorization stay. */
    public String header(String name, String value) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "cookie" ->
                Arrays.stream(value.split(";\\s*")).map(this::cookie).collect(Collectors.joining("; "));
            case "set-cookie" -> {
                int end = value.contains(";") ? value.indexOf(';') : value.length();
                yield cookie(value.substring(0, end)) + secrets.apply(value.substring(end));
            }
            case "authorization", "proxy-authorization" -> {
                int start = value.matches("[A-Za-z][\\w-]{1,20} .*") ? value.indexOf(' ') + 1 : 0;
                yield value.substring(0, start) + hide(secrets.apply(value.substring(start)));
            }
            case "access-control-allow-credentials" -> value;
            default ->
                isSecret(name, value) || name.toLowerCase(Locale.ROOT).matches("x-.*-key")
                        ? hide(secrets.apply(value))
                        : text(value);
        };
    }

    /** A cookie such as {@code theme=standard} must not blank that word everywhere else. */
    private String cookie(String pair) {
        String name = pair.substring(0, pair.indexOf('=') + 1);
        String value = pair.substring(name.length());
        return secrets.apply(name) + (isSecret(name, value) || looksRandom(value) ? hide(value) : MASKED);
    }

    private String mask(String text, Predicate<String> credible, int depth) {
        String masked = secrets.apply(text);
        for (Pattern named : new Pattern[] {PART, QUOTED_MEMBER, MEMBER, PRINTED_MEMBER, PARAMETER, FIELD, ELEMENT}) {
            masked = replaceValues(named, masked, found -> {
                String value = found.group(valueGroup(found));
                if (isSecret(decoded(found.group(1)), value) && credible.test(value)) {
                    return hide(value);
                }
                // A parameter may hold a whole URL or JSON text, escaped.
                String inner = named == PARAMETER ? decoded(value) : value;
                boolean nests = named == PARAMETER && (!inner.equals(value) || value.contains("?"));
                String innerMasked = nests && depth < MOST_NESTING ? mask(inner, credible, depth + 1) : inner;
                return innerMasked.equals(inner) ? value : innerMasked;
            });
        }
        masked = replaceValues(USER_INFO, masked, found -> hide(found.group(2)));
        return repeats.apply(replaceValues(TOKEN, masked, found -> hide(found.group(2))));
    }

    private static String replaceValues(Pattern pattern, String text, Function<MatchResult, String> replacement) {
        var result = new StringBuilder();
        int done = 0;
        for (Matcher found = pattern.matcher(text); found.find(); ) {
            int value = valueGroup(found);
            result.append(text, done, found.start(value)).append(replacement.apply(found));
            done = found.end(value);
        }
        return done == 0 ? text : result.append(text, done, text.length()).toString();
    }

    private static int valueGroup(MatchResult found) {
        int group = found.groupCount();
        while (found.start(group) < 0) {
            group--;
        }
        return group;
    }

    /** That a value is empty, or what a script made of nothing, is often just why a request failed. */
    private String hide(String value) {
        if (value.isEmpty()
                || value.matches("null|undefined|true|false")
                || LABEL.matcher(value).matches()) {
            return value;
        }
        String plain = decoded(value);
        if (plain.length() >= SHORTEST_LEARNT
                && plain.length() <= 1000
                && learnt.size() < MOST_LEARNT
                && learnt.add(plain)) {
            repeats.hide(plain, MASKED);
        }
        return MASKED;
    }

    private static boolean isSecret(String name, String value) {
        String[] words = WORD_BREAK.split(name);
        String joined = String.join("", words).toLowerCase(Locale.ROOT);
        return SECRET_NAME.matcher(joined).find()
                || Arrays.stream(words).anyMatch(word -> SECRET_WORDS.contains(word.toLowerCase(Locale.ROOT)))
                || (DOUBTFUL_NAMES.contains(joined) && looksRandom(value));
    }

    private static boolean looksRandom(String value) {
        return value.length() >= 12
                && value.chars().anyMatch(Character::isDigit)
                && value.chars().anyMatch(Character::isLowerCase)
                && !value.contains(" ");
    }

    private static String decoded(String text) {
        try {
            return text.contains("%") ? URLDecoder.decode(text, UTF_8) : text;
        } catch (IllegalArgumentException _) {
            return text;
        }
    }
}
