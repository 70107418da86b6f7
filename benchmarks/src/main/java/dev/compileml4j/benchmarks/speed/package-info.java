/** JMH benchmarks of the runtime, with XGBoost, ONNX Runtime and plain C on the same trees. */
@NullMarked
package dev.compileml4j.benchmarks.speed;

import org.jspecify.annotations.NullMarked;
