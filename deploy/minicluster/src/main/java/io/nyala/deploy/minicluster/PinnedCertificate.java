package io.nyala.deploy.minicluster;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;

/** Trusts the certificate that a daemon was given and no other, whoever has issued it and whatever hosts it names. */
record PinnedCertificate(Certificate certificate) implements X509TrustManager {
    static void apply(Path pemFile, HttpsURLConnection connection) throws IOException {
        String pem = Files.readString(pemFile, ISO_8859_1);
        // The file may hold the key too.
        byte[] first = pem.substring(Math.max(0, pem.indexOf("-----BEGIN CERTIFICATE")))
                .getBytes(ISO_8859_1);
        try {
            Certificate certificate =
                    CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(first));
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(new KeyManager[0], new TrustManager[] {new PinnedCertificate(certificate)}, null);
            connection.setSSLSocketFactory(context.getSocketFactory());
            connection.setHostnameVerifier((_, session) -> shows(session, certificate));
        } catch (GeneralSecurityException e) {
            throw new IOException("cannot read the certificate in " + pemFile, e);
        }
    }

    private static boolean shows(SSLSession session, Certificate certificate) {
        try {
            return session.getPeerCertificates()[0].equals(certificate);
        } catch (SSLException _) {
            return false;
        }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String exchange) throws CertificateException {
        if (!chain[0].equals(certificate)) {
            throw new CertificateException("this is not the certificate of --webserver_certificate_file");
        }
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String exchange) throws CertificateException {
        throw new CertificateException("a probe has no clients");
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }
}
