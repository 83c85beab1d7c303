package io.nyala.shell.client;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Which servers a client believes. */
public final class Tls {
    private final SSLContext context;
    private final boolean verifies;

    private Tls(TrustManager @Nullable [] trust, boolean verifies) {
        this.verifies = verifies;
        try {
            context = SSLContext.getInstance("TLS");
            context.init(null, trust, null);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JDK has no TLS", e);
        }
    }

    /** Those whose certificate names them and comes from an authority that the JDK knows. */
    public static Tls trustingKnownAuthorities() {
        return new Tls(null, true);
    }

    /** Those whose certificate names them and is, or comes from, one of those in a PEM file. */
    public static Tls trusting(Path certificates) throws IOException {
        try (InputStream file = new FileInputStream(certificates.toFile())) {
            KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            for (Certificate one : CertificateFactory.getInstance("X.509").generateCertificates(file)) {
                trusted.setCertificateEntry(Integer.toString(trusted.size()), one);
            }
            if (trusted.size() == 0) {
                throw new CertificateException("it is empty");
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(trusted);
            return new Tls(trust.getTrustManagers(), true);
        } catch (GeneralSecurityException e) {
            throw new IOException(certificates + " holds no certificate: " + e.getMessage(), e);
        }
    }

    /** Any: the connection is private, but nobody knows with whom. */
    public static Tls trustingAnyone() {
        return new Tls(new TrustManager[] {new Credulous()}, false);
    }

    Socket secure(Socket plain, Endpoint endpoint) throws IOException {
        SSLSocket socket =
                (SSLSocket) context.getSocketFactory().createSocket(plain, endpoint.bareHost(), endpoint.port(), true);
        if (verifies) {
            SSLParameters parameters = socket.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            socket.setSSLParameters(parameters);
        }
        try {
            socket.startHandshake();
            return socket;
        } catch (IOException e) {
            String problem = e.getCause() instanceof CertificateException
                    ? "its certificate was not accepted (see --ca_cert): "
                    : "the TLS handshake failed, perhaps because the server has no TLS: ";
            throw new Denial(problem + Connection.reason(e), e);
        }
    }

    private static final class Credulous implements X509TrustManager {
        @Override
        public void checkServerTrusted(X509Certificate[] chain, String algorithm) {}

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String algorithm) throws CertificateException {
            throw new CertificateException("a client has no clients");
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
