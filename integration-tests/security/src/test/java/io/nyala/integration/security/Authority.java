package io.nyala.integration.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nyala.daemon.flag.Flags;
import io.nyala.daemon.tls.Tls;
import io.nyala.daemon.tls.TlsFlags;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;

/** A certificate authority, made with OpenSSL as an operator would. Its files are PEM. */
public record Authority(Path directory) {
    public record Issued(Path certificate, Path key) {
        /** As {@code --ssl_server_certificate} and {@code --ssl_private_key}. */
        public List<String> flags() {
            return List.of("--ssl_server_certificate=" + certificate, "--ssl_private_key=" + key);
        }

        public KeyManager[] keyManagers() {
            Flags flags = Flags.parse(TlsFlags.ALL, flags().toArray(String[]::new));
            return Tls.load(flags, TlsFlags.CLIENT_PORTS)
                    .orElseThrow()
                    .keyManagers()
                    .getKeyManagers();
        }
    }

    public static final String STORE_PASSWORD = "changeit";
    private static final String NEW_KEY = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes";

    public static Authority create(Path directory) throws IOException {
        Authority authority = new Authority(Files.createDirectories(directory));
        authority.openssl(
                "req -x509 " + NEW_KEY + " -days 2 -keyout ca.key -out ca.pem -subj /CN=" + directory.getFileName());
        return authority;
    }

    public Path certificate() {
        return directory.resolve("ca.pem");
    }

    /** @param names as in {@code DNS:localhost,IP:127.0.0.1} */
    public Issued issue(String file, String names) throws IOException {
        return issue(file, NEW_KEY + " -keyout " + file + ".key", "subjectAltName=" + names, 2);
    }

    /** @param keyOptions with which {@code openssl req} makes or finds the key {@code FILE.key} */
    Issued issue(String file, String keyOptions, String extensions, int days) throws IOException {
        Files.writeString(directory.resolve(file + ".ext"), extensions);
        openssl("req -new %2$s -out %1$s.csr -subj /CN=%1$s".formatted(file, keyOptions));
        openssl(
                "x509 -req -in %1$s.csr -CA ca.pem -CAkey ca.key -CAcreateserial -days %2$d -extfile %1$s.ext -out %1$s.pem"
                        .formatted(file, days));
        return new Issued(directory.resolve(file + ".pem"), directory.resolve(file + ".key"));
    }

    void openssl(String arguments) throws IOException {
        Process process = new ProcessBuilder(("openssl " + arguments).split(" ", -1))
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException("openssl " + arguments + ": " + output);
        }
    }

    private KeyStore keyStore() throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        try (InputStream pem = Files.newInputStream(certificate())) {
            store.setCertificateEntry(
                    "ca", CertificateFactory.getInstance("X.509").generateCertificate(pem));
        }
        return store;
    }

    /** A file for clients in Java, whose password is {@link #STORE_PASSWORD}. */
    public synchronized Path trustStore() throws IOException {
        Path file = directory.resolve("trust.jks");
        if (!Files.exists(file)) {
            try (OutputStream out = Files.newOutputStream(file)) {
                keyStore().store(out, STORE_PASSWORD.toCharArray());
            } catch (GeneralSecurityException e) {
                throw new IOException(e);
            }
        }
        return file;
    }

    public TrustManager[] trustManagers() throws IOException {
        try {
            TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
            factory.init(keyStore());
            return factory.getTrustManagers();
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    /** Trusts this authority alone, and shows the given keys, if any. */
    public SSLContext context(KeyManager... keys) throws IOException {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys, trustManagers(), null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }
}
