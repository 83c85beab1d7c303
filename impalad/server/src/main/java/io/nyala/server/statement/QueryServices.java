package io.nyala.server.statement;

import io.nyala.server.admission.AdmissionController;
import io.nyala.server.admission.Pools;
import io.nyala.server.coordinator.Coordinator;
import io.nyala.server.history.QueryLog;
import io.nyala.server.sampling.SampleCache;
import java.time.Duration;

/** What every query of a coordinator is planned, admitted and run by.
 *
 * @param catalogPatience how long a query waits for a catalogd that is down
 */
public record QueryServices(
        Coordinator coordinator,
        SampleCache samples,
        Pools pools,
        AdmissionController admission,
        QueryLog log,
        Duration catalogPatience) {}
