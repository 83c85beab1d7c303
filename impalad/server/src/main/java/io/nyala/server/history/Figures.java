package io.nyala.server.history;

import io.nyala.server.coordinator.RunningQuery;
import io.nyala.server.profile.PlanReport;
import io.nyala.server.profile.QueryProfile;
import io.nyala.server.profile.QueryStatus.Progress;
import java.util.List;
import java.util.Optional;

/** The counters of a statement's latest query, in the form that its age calls for. */
sealed interface Figures {
    Figures NONE = new Made(Progress.NONE, List.of(), Optional.empty());

    Progress progress();

    List<String> warnings();

    Optional<PlanReport> plan();

    /** Asked of the query each time. */
    record Live(RunningQuery query, long origin) implements Figures {
        @Override
        public Progress progress() {
            return query.profileSoFar().progress();
        }

        @Override
        public List<String> warnings() {
            return query.warnings();
        }

        @Override
        public Optional<PlanReport> plan() {
            return new Kept(query.profile(), origin).plan();
        }
    }

    /** The hosts' last reports and the plan. Most statements leave the log without anybody having looked at them. */
    record Kept(QueryProfile profile, long origin) implements Figures {
        @Override
        public Progress progress() {
            return profile.progress();
        }

        @Override
        public List<String> warnings() {
            return profile.warnings();
        }

        @Override
        public Optional<PlanReport> plan() {
            return Optional.of(profile.report(origin, Redaction::ofPlan));
        }

        Made made() {
            return new Made(progress(), warnings(), plan());
        }
    }

    /** Holds on to no plan, and so to no list of files. */
    record Made(Progress progress, List<String> warnings, Optional<PlanReport> plan) implements Figures {}
}
