package dev.deskhand.acceptance.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.deskhand.core.storage.TlsFiles;
import dev.deskhand.testkit.ScratchUser;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Certificates and keys that the real OpenSSL wrote. */
class TlsFilesIT {
    @AutoClose
    private final ScratchUser scratch = new ScratchUser();

    /** The key, then its certificate. */
    private String pair(String name) {
        return scratch.run(
                                scratch.environment(),
                                ("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -subj /CN="
                                                + name)
                                        .split(" "))
                        .strip()
                + "\n";
    }

    private Path saved(String text) {
        return ScratchUser.write(scratch.workspace().resolve("tls.pem"), text);
    }

    @Test
    void aChainAndItsKeyMayShareAFileThatWasSavedOnWindows() {
        Path file = saved("\uFEFF"
                + (pair("own") + "subject=CN = issuer\n" + pair("issuer") + "\n# end\n").replace("\n", "\r\n"));

        List<Certificate> chain = TlsFiles.certificates(file);

        assertThat(chain)
                .map(one -> ((X509Certificate) one).getSubjectX500Principal().getName())
                .containsExactly("CN=own", "CN=issuer");
        assertThat(TlsFiles.key(file, chain.getFirst()).getAlgorithm()).isEqualTo("EC");
    }

    @Test
    void aFileWithNoWholeCertificateIsNamed() {
        String pair = pair("own");
        for (int end : List.of(0, pair.indexOf("-----BEGIN CERTIFICATE"), pair.length() - 100)) {
            Path file = saved(pair.substring(0, end));
            assertThatThrownBy(() -> TlsFiles.certificates(file)).hasMessageContaining(file + " has no whole block");
        }
    }
}
