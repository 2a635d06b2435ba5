package dev.deskhand.core.storage;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.text.Encoding;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;

/** Reads certificates and keys as OpenSSL writes them. */
public final class TlsFiles {
    private static final int MAX_BYTES = 4 << 20;

    private TlsFiles() {}

    /** At least one, in the order of the file. */
    public static List<Certificate> certificates(Path file) {
        var found = new ArrayList<Certificate>();
        try {
            for (byte[] block : blocks(file, "CERTIFICATE", "give a certificate in PEM form")) {
                found.add(CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(block)));
            }
        } catch (GeneralSecurityException e) {
            throw Failure.invalid(file + " holds a damaged certificate", "export it again");
        }
        return found;
    }

    /** The key of the certificate, which tells its kind. */
    public static PrivateKey key(Path file, Certificate owner) {
        byte[] block = blocks(
                        file,
                        "PRIVATE KEY",
                        "convert the key with `openssl pkey -in OLD -out NEW`, which also decrypts it")
                .getFirst();
        try {
            return KeyFactory.getInstance(owner.getPublicKey().getAlgorithm())
                    .generatePrivate(new PKCS8EncodedKeySpec(block));
        } catch (GeneralSecurityException e) {
            throw Failure.invalid(file + " is not the certificate's key", "give the key that it was made with");
        }
    }

    private static List<byte[]> blocks(Path file, String label, String cure) {
        String text;
        try (InputStream in = Files.newInputStream(file)) {
            text = Encoding.read(in.readNBytes(MAX_BYTES));
        } catch (IOException e) {
            throw new Failure(Code.FILE_NOT_FOUND, "cannot read " + file + ": " + PrivateFiles.explain(e), cure, e);
        }
        List<byte[]> blocks;
        try {
            blocks = Pattern.compile("-----BEGIN " + label + "-----([^-]*)-----END")
                    .matcher(text)
                    .results()
                    .map(match -> Base64.getMimeDecoder().decode(match.group(1)))
                    .toList();
        } catch (IllegalArgumentException _) {
            blocks = List.of();
        }
        if (blocks.isEmpty()) {
            throw Failure.invalid(file + " has no whole block that begins with BEGIN " + label, cure);
        }
        return blocks;
    }
}
