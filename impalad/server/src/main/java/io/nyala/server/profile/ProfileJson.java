package io.nyala.server.profile;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The profile for programs. Times are in nanoseconds and sizes in bytes; what a statement lacks is left out. */
public final class ProfileJson {
    private final JsonGenerator json;

    private ProfileJson(JsonGenerator json) {
        this.json = json;
    }

    public static String of(QueryReport report) {
        return JsonLine.object(json -> new ProfileJson(json).report(report));
    }

    private void report(QueryReport report) throws IOException {
        submission(report.status().submission());
        status(report.status());
        strings("warnings", report.warnings());
        JsonLine.objects(json, "findings", report.findings(), this::finding);
        JsonLine.objects(json, "phases", report.phases(), phase -> {
            json.writeStringField("kind", phase.kind().name());
            time("start", phase.start());
            time("end", phase.end());
        });
        time("client_wait", report.clientWait());
        JsonLine.objects(json, "retries", report.retries(), retry -> {
            time("at", retry.at());
            json.writeStringField("reason", retry.reason());
        });
        json.writeBooleanField("plan_is_hidden", report.planIsHidden());
        optional("plan", report.plan(), this::plan);
    }

    private void submission(Submission asked) throws IOException {
        json.writeStringField("query_id", asked.id());
        json.writeStringField("user", asked.user());
        json.writeStringField("connected_user", asked.connectedUser());
        json.writeStringField("network_address", asked.address());
        json.writeStringField("session_id", asked.session());
        json.writeStringField("database", asked.database());
        json.writeStringField("sql", asked.sql());
        json.writeStringField("start_time", asked.start().toString());
        json.writeObjectFieldStart("options");
        for (Map.Entry<String, String> option : asked.changedOptions().entrySet()) {
            json.writeStringField(option.getKey(), option.getValue());
        }
        json.writeEndObject();
    }

    private void status(QueryStatus status) throws IOException {
        json.writeStringField("type", status.type());
        json.writeStringField("state", status.state().name());
        time("elapsed", status.elapsed());
        json.writeNumberField("scan_bytes_done", status.progress().done());
        json.writeNumberField("scan_bytes", status.progress().total());
        json.writeNumberField("rows_fetched", status.rowsFetched());
        optional("written", status.written(), written -> {
            json.writeNumberField("rows", written.rows());
            json.writeNumberField("refused", written.refused());
        });
        optional("error", status.failure(), failure -> {
            json.writeStringField("code", failure.code().name());
            json.writeStringField("message", failure.message());
        });
        optional("admission", status.admission(), admission -> {
            json.writeStringField("pool", admission.pool());
            json.writeStringField("executor_group", admission.group());
            json.writeNumberField("host_memory_bytes", admission.hostMemory());
            time("waited", admission.waited());
            json.writeStringField("queued_for", admission.obstacle());
        });
    }

    private void finding(Finding finding) throws IOException {
        json.writeStringField("kind", finding.kind().name());
        if (finding.node().isPresent()) {
            json.writeNumberField("node", finding.node().getAsInt());
        }
        json.writeStringField("observation", finding.observation());
        json.writeStringField("advice", finding.advice());
    }

    private void plan(PlanReport plan) throws IOException {
        JsonLine.objects(json, "nodes", plan.nodes(), this::node);
        JsonLine.objects(json, "fragments", plan.fragments(), run -> {
            json.writeNumberField("fragment", run.fragment());
            json.writeStringField("host", run.host());
            time("start", run.start());
            if (run.end().isPresent()) {
                time("end", run.end().get());
            }
        });
        JsonLine.objects(json, "hosts", plan.hosts(), host -> {
            json.writeStringField("host", host.host());
            json.writeNumberField("peak_memory_bytes", host.peakMemory());
        });
    }

    private void node(NodeReport node) throws IOException {
        json.writeNumberField("id", node.id());
        json.writeNumberField("fragment", node.fragment());
        json.writeStringField("label", node.label());
        json.writeStringField("detail", node.detail());
        strings("details", node.details());
        json.writeFieldName("inputs");
        json.writeArray(
                node.inputs().stream().mapToInt(Integer::intValue).toArray(),
                0,
                node.inputs().size());
        json.writeNumberField("estimated_rows", node.estimatedRows());
        json.writeNumberField("rows", node.rows());
        json.writeBooleanField("on_hot_path", node.onHotPath());
        JsonLine.objects(json, "instances", node.instances(), instance -> {
            json.writeStringField("host", instance.host());
            json.writeNumberField("rows", instance.rows());
            json.writeNumberField("busy_ns", instance.busyNanos());
            json.writeNumberField("peak_memory_bytes", instance.peakMemory());
            json.writeObjectFieldStart("counters");
            for (Map.Entry<String, Long> counter : instance.counters().entrySet()) {
                json.writeNumberField(counter.getKey(), counter.getValue());
            }
            json.writeEndObject();
        });
    }

    private <T> void optional(String name, Optional<T> value, JsonLine.Fields<T> fields) throws IOException {
        if (value.isPresent()) {
            json.writeObjectFieldStart(name);
            fields.write(value.get());
            json.writeEndObject();
        }
    }

    private void strings(String name, List<String> texts) throws IOException {
        json.writeFieldName(name);
        json.writeArray(texts.toArray(String[]::new), 0, texts.size());
    }

    private void time(String name, Duration time) throws IOException {
        json.writeNumberField(name + "_ns", time.toNanos());
    }
}
