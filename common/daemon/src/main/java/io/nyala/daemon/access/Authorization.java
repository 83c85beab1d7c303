package io.nyala.daemon.access;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import io.grpc.BindableService;
import io.grpc.Channel;
import io.grpc.ClientInterceptors;
import io.grpc.Metadata;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.ServerInterceptors;
import io.grpc.Status;
import io.grpc.stub.MetadataUtils;
import io.nyala.daemon.flag.Flag;
import io.nyala.daemon.flag.Flags;
import io.nyala.daemon.statestore.StatestoreSubscriber;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A daemon's setting of authorisation. {@code access.proto} says how daemons compare theirs.
 *
 * @param serverName empty if it is off
 */
public record Authorization(String serverName) {
    private static final String TOPIC = "authorization";
    private static final Metadata.Key<String> HEADER =
            Metadata.Key.of("nyala-authorization", Metadata.ASCII_STRING_MARSHALLER);

    private static final Flag<Boolean> PROVIDER = new Flag<>(
            "authorization_provider",
            "nyala",
            "",
            Authorization::parseProvider,
            "If set, users may do only what they are granted. catalogd and all coordinators need the same.");

    private static final Flag<String> SERVER_NAME = new Flag<>(
            "server_name",
            "string",
            "server1",
            Authorization::parseName,
            "The name of the server in GRANT. Each name has a policy of its own in the metastore.");

    public static final List<Flag<?>> FLAGS = List.of(PROVIDER, SERVER_NAME);

    public static Authorization of(Flags flags) {
        return new Authorization(flags.get(PROVIDER) ? flags.get(SERVER_NAME) : "");
    }

    private static boolean parseProvider(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "" -> false;
            case "nyala" -> true;
            case "ranger", "sentry" ->
                throw new IllegalArgumentException(
                        text + " is not supported; nyala keeps roles and grants in the metastore");
            default -> throw new IllegalArgumentException("expected nyala, or nothing");
        };
    }

    private static String parseName(String text) {
        if (!text.matches("\\w{1,64}")) {
            throw new IllegalArgumentException("expected 1 to 64 letters, digits and underscores");
        }
        return text.toLowerCase(Locale.ROOT);
    }

    public boolean isOn() {
        return !serverName.isEmpty();
    }

    /** A coordinator's channel to catalogd, whose calls name this setting. */
    public Channel declaredOn(Channel channel) {
        if (!isOn()) {
            return channel;
        }
        Metadata headers = new Metadata();
        headers.put(HEADER, serverName);
        return ClientInterceptors.intercept(channel, MetadataUtils.newAttachHeadersInterceptor(headers));
    }

    /** A service of catalogd's that answers FAILED_PRECONDITION to a coordinator with another setting. */
    public BindableService demandedBy(BindableService service) {
        return () -> ServerInterceptors.intercept(service, new ServerInterceptor() {
            @Override
            public <Q, R> ServerCall.Listener<Q> interceptCall(
                    ServerCall<Q, R> call, Metadata headers, ServerCallHandler<Q, R> next) {
                Authorization theirs = new Authorization(requireNonNullElse(headers.get(HEADER), ""));
                if (theirs.equals(Authorization.this)) {
                    return next.startCall(call, headers);
                }
                call.close(
                        Status.FAILED_PRECONDITION.withDescription(theirs.disagreementWith(Authorization.this)),
                        new Metadata());
                return new ServerCall.Listener<>() {};
            }
        });
    }

    /** Tells the coordinators a catalogd's setting. */
    public void publish(StatestoreSubscriber statestore, String catalogd) {
        statestore.putTransient(TOPIC, catalogd, ByteString.copyFromUtf8(serverName));
    }

    /** Tells a coordinator why it must refuse statements, or that it need not. That holds while no catalogd is heard of. */
    public void compare(StatestoreSubscriber statestore, Consumer<Optional<String>> disagreement) {
        Map<String, ByteString> settings = new HashMap<>();
        statestore.watch(TOPIC, update -> {
            update.applyTo(settings);
            if (!settings.isEmpty()) {
                disagreement.accept(settings.values().stream()
                        .map(name -> new Authorization(name.toStringUtf8()))
                        .filter(theirs -> !theirs.equals(this))
                        .findFirst()
                        .map(this::disagreementWith));
            }
        });
    }

    private String disagreementWith(Authorization catalogd) {
        return "this coordinator has %s, but catalogd has %s. Give both the same --authorization_provider and --server_name"
                .formatted(describe(), catalogd.describe());
    }

    private String describe() {
        return isOn() ? "authorisation for the server " + serverName : "no authorisation";
    }
}
