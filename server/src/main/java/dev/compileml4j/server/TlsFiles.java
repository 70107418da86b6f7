package dev.compileml4j.server;

import dev.compileml4j.runtime.signature.Pem;
import dev.compileml4j.runtime.signature.SigningKey;
import dev.compileml4j.runtime.signature.VerifyingKey;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/**
 * The server's identity, as the PEM files that OpenSSL and certificate managers write.
 *
 * @param certificates the server's own, and then any that vouch for it
 */
public record TlsFiles(Path certificates, Path key) {
    SslContextFactory.Server load() throws IOException {
        try (InputStream in = Files.newInputStream(certificates)) {
            Certificate[] chain = CertificateFactory.getInstance("X.509")
                    .generateCertificates(in)
                    .toArray(Certificate[]::new);
            if (chain.length == 0) {
                throw new CertificateException("it is empty");
            }
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setKeyEntry("server", privateKey(chain[0]), new char[0], chain);
            SslContextFactory.Server factory = new SslContextFactory.Server();
            factory.setKeyStore(store);
            factory.setKeyStorePassword("");
            return factory;
        } catch (GeneralSecurityException e) {
            throw new IOException(certificates + ": this is not a certificate: " + e.getMessage(), e);
        }
    }

    private PrivateKey privateKey(Certificate certificate) throws IOException {
        try {
            SigningKey parsed = SigningKey.parse(Pem.text(key));
            // Otherwise the server would start, and then fail every handshake.
            if (!parsed.publicHalf().sharesSecretWith(VerifyingKey.of(certificate.getPublicKey()))) {
                throw new IOException(key + ": this is not the key of the first certificate in " + certificates);
            }
            return parsed.privateKey();
        } catch (SigningKey.LockedKeyException e) {
            throw new IOException(
                    key + ": it has a passphrase. Write it without one: openssl pkey -in KEY -out NEW", e);
        } catch (InvalidKeyException e) {
            throw new IOException(key + ": " + e.getMessage(), e);
        }
    }
}
