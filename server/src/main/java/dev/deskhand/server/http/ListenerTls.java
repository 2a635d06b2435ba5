package dev.deskhand.server.http;

import dev.deskhand.core.failure.Code;
import dev.deskhand.core.failure.Failure;
import dev.deskhand.core.storage.TlsFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.util.List;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** A listener's certificate chain and its key, as PEM files. */
public record ListenerTls(Path certificate, Path key) {
    SslConnectionFactory factory() {
        List<Certificate> chain = TlsFiles.certificates(certificate);
        PrivateKey secret = TlsFiles.key(key, chain.getFirst());
        try {
            requirePair(chain.getFirst(), secret);
            var store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setKeyEntry("own", secret, new char[0], chain.toArray(Certificate[]::new));
            var context = new SslContextFactory.Server();
            context.setKeyStore(store);
            context.setKeyStorePassword("");
            return new SslConnectionFactory(context, "http/1.1");
        } catch (GeneralSecurityException | IOException e) {
            throw new Failure(
                    Code.INVALID_ARGUMENTS,
                    "cannot use " + certificate + ": " + e.getMessage(),
                    "put the server's own certificate first",
                    e);
        }
    }

    /** A wrong key would otherwise show only as each client's failed handshake. */
    private void requirePair(Certificate own, PrivateKey secret) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (secret.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> secret.getAlgorithm();
                });
        signature.initSign(secret);
        byte[] signed = signature.sign();
        signature.initVerify(own.getPublicKey());
        if (!signature.verify(signed)) {
            throw Failure.invalid(key + " is not the certificate's key", "give the key that it was made with");
        }
    }
}
