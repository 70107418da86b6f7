package dev.compileml4j.governance.monitor;

import dev.compileml4j.governance.scan.ApprovalLine;
import dev.compileml4j.governance.scan.ScanOptions;
import dev.compileml4j.runtime.Decider;
import java.util.Optional;

/**
 * What one comparison is told.
 *
 * @param published whether the result is for many readers, so that no rare label is named unless the artifact stores it
 */
public record MonitorPlan(
        Decider decider,
        ScanOptions options,
        Optional<ApprovalLine> line,
        MonitorSettings settings,
        boolean published) {}
