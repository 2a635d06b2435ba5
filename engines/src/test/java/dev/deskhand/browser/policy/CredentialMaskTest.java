package dev.deskhand.browser.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CredentialMaskTest {
    private static final List<String> NAMES =
            List.of("password", "new_password", "accessToken", "client_secret", "api-key", "_csrf", "pin", "SessionId");
    private static final List<String> FORMS = List.of(
            "https://a.test/x?q=1&NAME=VALUE#top",
            "https://a.test/#NAME=VALUE&state=7",
            "https://a.test/login?next=/home?NAME=VALUE",
            "https://me:VALUE@a.test/",
            "NAME=VALUE&qty=2",
            "user%5BNAME%5D=VALUE",
            "{\"a\": {\"NAME\" : \"VALUE\"}}",
            "{\"NAME\": [\"VALUE\"]}",
            "{\"NAME\":\"a\\\"VALUE",
            "{\"inner\":\"{\\\"NAME\\\":\\\"VALUE\\\"}\"}",
            "const config = {NAME: 'VALUE'};",
            "--b\r\nContent-Disposition: form-data; name=\"NAME\"\r\n\r\nVALUE\r\n--b--",
            "{a: 1, b: {NAME: VALUE}}",
            "<login><NAME>VALUE</NAME></login>",
            "<input type=hidden name=\"NAME\" value=\"VALUE\">");

    private final CredentialMask mask = new CredentialMask(new SecretMask());

    @Test
    void aCredentialIsHiddenInEveryFormAlsoInsideAParameter() {
        var random = new Random(17);
        for (int round = 0; round < 2000; round++) {
            String value = "v" + Long.toString(random.nextLong(1L << 40, Long.MAX_VALUE), 36);
            String text = FORMS.get(random.nextInt(FORMS.size()))
                    .replace("NAME", NAMES.get(random.nextInt(NAMES.size())))
                    .replace("VALUE", value);
            String sent = random.nextBoolean() ? text : "data=" + URLEncoder.encode(text, UTF_8);
            assertThat(new CredentialMask(new SecretMask()).text(sent))
                    .as(sent)
                    .doesNotContain(value)
                    .contains(CredentialMask.MASKED);
        }
    }

    @Test
    void anyJumbleOfPunctuationIsMaskedWithoutFailing() {
        var random = new Random(18);
        List<String> pieces = List.of(
                "\"", "\\", "=", "&", "?", "%", "%3D", ":", "<", ">", "'", "\n", " ", "[", "name", "x", "://", "@");
        for (int round = 0; round < 2000; round++) {
            String text =
                    random.ints(30, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining());
            assertThat(mask.text(text + " &token=abc")).doesNotContain("abc");
        }
        assertThat(mask.text("{\"token\":\"" + "ab\\n".repeat(200_000) + "\"}")).isEqualTo("{\"token\":\"[masked]\"}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://a.test/search?q=red%20shoes&code=NO&key=name&passenger=2&author=Ada",
                "{\"code\":\"VALIDATION_FAILED_2\",\"token_type\":\"mac\",\"max_tokens\":200,\"shipping\":\"fast\"}",
                "{\"password\":\"\",\"token\":\"undefined\"}"
            })
    void whatIsNoCredentialStays(String text) {
        assertThat(mask.text(text)).isEqualTo(text);
    }

    @Test
    void aHeaderKeepsWhatTellsItsKind() {
        assertThat(mask.header("Authorization", "Basic YWRhOnNlY3JldA==")).isEqualTo("Basic [masked]");
        assertThat(mask.header("Authorization", "Bearer undefined")).isEqualTo("Bearer undefined");
        assertThat(mask.header("Cookie", "a=1; b=standard")).isEqualTo("a=[masked]; b=[masked]");
        assertThat(mask.header("set-cookie", "id=7; Path=/; HttpOnly")).isEqualTo("id=[masked]; Path=/; HttpOnly");
        assertThat(mask.header("X-Api-Key", "k-123456")).isEqualTo("[masked]");
        assertThat(mask.header("Referer", "https://a.test/?token=zzz")).isEqualTo("https://a.test/?token=[masked]");
        assertThat(mask.header("WWW-Authenticate", "Basic realm=\"Shop\"")).isEqualTo("Basic realm=\"Shop\"");
        assertThat(mask.refusal("k-123456 is not standard")).isEqualTo("[masked] is not standard");
    }
}
