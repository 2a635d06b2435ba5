package dev.deskhand.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Utf8;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads certificates and keys as OpenSSL writes them. */
public final class TlsFiles {
    private static final int MAX_BYTES = 4 << 20;
    private static final Pattern KEY = Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]*)-----END");
    /** The JDK refuses a file that holds a key beside its certificates. */
    private static final Pattern OTHER_BLOCK = Pattern.compile("(?s)-----BEGIN (?!CERTIFICATE-).*?-----END [^-]*-----");

    private TlsFiles() {}

    /** At least one, in the order of the file. */
    public static List<Certificate> certificates(Path file) {
        String cure = "give a certificate in PEM form";
        byte[] pem = OTHER_BLOCK.matcher(text(file, cure)).replaceAll("").getBytes(UTF_8);
        try {
            var found = CertificateFactory.getInstance("X.509").generateCertificates(new ByteArrayInputStream(pem));
            if (!found.isEmpty()) {
                return List.copyOf(found);
            }
        } catch (CertificateException _) {
            // Refused below.
        }
        throw Failure.invalid(file + " has no whole block that begins with BEGIN CERTIFICATE, or a damaged one", cure);
    }

    /** The key of the certificate, which tells its kind. The JDK reads a key's PEM form only as a preview feature. */
    public static PrivateKey key(Path file, Certificate owner) {
        String cure = "convert the key with `openssl pkey -in OLD -out NEW`, which also decrypts it";
        Matcher block = KEY.matcher(text(file, cure));
        if (!block.find()) {
            throw Failure.invalid(file + " has no whole block that begins with BEGIN PRIVATE KEY", cure);
        }
        try {
            return KeyFactory.getInstance(owner.getPublicKey().getAlgorithm())
                    .generatePrivate(
                            new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(block.group(1))));
        } catch (GeneralSecurityException | IllegalArgumentException _) {
            throw Failure.invalid(file + " is not the certificate's key", "give the key that it was made with");
        }
    }

    private static String text(Path file, String cure) {
        try (InputStream in = Files.newInputStream(file)) {
            return Utf8.decode(in.readNBytes(MAX_BYTES), file.toString());
        } catch (Utf8.MalformedException e) {
            throw Failure.invalid(file + " is not UTF-8 text", cure + ", and " + Utf8.CURE);
        } catch (IOException e) {
            throw new Failure(Code.FILE_NOT_FOUND, "cannot read " + file + ": " + PrivateFiles.explain(e), cure, e);
        }
    }
}
