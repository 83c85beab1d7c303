package io.nyala.daemon.web;

import io.nyala.daemon.security.Identity;
import io.nyala.daemon.web.view.Link;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A request that has passed the guards, and who has made it. It belongs to one thread. */
public final class Visit {
    private final Link here;
    private final Map<String, String> form;
    private final Identity identity;
    private final Predicate<Identity> administers;
    private @Nullable Boolean isAdministrator;

    Visit(Link here, Map<String, String> form, Identity identity, Predicate<Identity> administers) {
        this.here = here;
        this.form = form;
        this.identity = identity;
        this.administers = administers;
    }

    /** The address that was asked for. */
    public Link here() {
        return here;
    }

    public boolean has(String parameter) {
        return form.containsKey(parameter) || here.parameters().containsKey(parameter);
    }

    /** From the form or the address, and empty if it is in neither. */
    public String parameter(String name) {
        return form.getOrDefault(name, here.get(name));
    }

    public String required(String name) {
        if (parameter(name).isEmpty()) {
            throw Refusal.badRequest("The parameter " + name + " is missing.");
        }
        return parameter(name);
    }

    public boolean wantsJson() {
        return here.parameters().containsKey("json");
    }

    public Identity identity() {
        return identity;
    }

    /** For messages, as in {@code ada at 10.0.0.7:50012}. */
    public String visitor() {
        return identity.user() + " at " + identity.address();
    }

    /** Everyone is, without authentication. */
    public boolean isAdministrator() {
        if (isAdministrator == null) {
            isAdministrator = administers.test(identity);
        }
        return isAdministrator;
    }

    /** Whether the visitor may see and end that user's sessions and statements. */
    public boolean mayWatch(String user) {
        return identity.user().equals(user) || isAdministrator();
    }

    boolean mayUse(Route route) {
        return route.audience() != Route.Audience.ADMINISTRATORS || isAdministrator();
    }
}
