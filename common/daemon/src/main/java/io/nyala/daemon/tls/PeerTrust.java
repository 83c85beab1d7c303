package io.nyala.daemon.tls;

import java.net.Socket;
import java.security.cert.CertificateException;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedTrustManager;

/** Trusts what an authority has certified, but only for certain hosts, since it may certify others than daemons. */
final class PeerTrust extends X509ExtendedTrustManager {
    private static final int DNS_NAME = 2;
    private static final int IP_ADDRESS = 7;

    private final X509ExtendedTrustManager authority;
    private final List<String> patterns;

    /** @param patterns none for any host */
    PeerTrust(X509ExtendedTrustManager authority, List<String> patterns) {
        this.authority = authority;
        this.patterns = patterns;
    }

    static List<String> namesOf(X509Certificate certificate) throws CertificateParsingException {
        Collection<List<?>> names = certificate.getSubjectAlternativeNames();
        return names == null
                ? List.of()
                : names.stream()
                        .filter(name ->
                                name.getFirst() instanceof Integer kind && (kind == DNS_NAME || kind == IP_ADDRESS))
                        .map(name -> String.valueOf(name.get(1)))
                        .toList();
    }

    /** A star stands for any part of one label. */
    static boolean matches(String pattern, String name) {
        String regex = Stream.of(pattern.split("\\*", -1)).map(Pattern::quote).collect(Collectors.joining("[^.]*"));
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE).matcher(name).matches();
    }

    private void checkName(X509Certificate[] chain) throws CertificateException {
        List<String> names = namesOf(chain[0]);
        if (!patterns.isEmpty()
                && names.stream().noneMatch(name -> patterns.stream().anyMatch(pattern -> matches(pattern, name)))) {
            throw new CertificateException(
                    "the certificate is for " + names + ", which --internal_peer_names does not list");
        }
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String exchange) throws CertificateException {
        authority.checkClientTrusted(chain, exchange);
        checkName(chain);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String exchange, Socket socket)
            throws CertificateException {
        authority.checkClientTrusted(chain, exchange, socket);
        checkName(chain);
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String exchange, SSLEngine engine)
            throws CertificateException {
        authority.checkClientTrusted(chain, exchange, engine);
        checkName(chain);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String exchange) throws CertificateException {
        authority.checkServerTrusted(chain, exchange);
        checkName(chain);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String exchange, Socket socket)
            throws CertificateException {
        authority.checkServerTrusted(chain, exchange, socket);
        checkName(chain);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String exchange, SSLEngine engine)
            throws CertificateException {
        authority.checkServerTrusted(chain, exchange, engine);
        checkName(chain);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return authority.getAcceptedIssuers();
    }
}
