/** ONNX tree ensembles. */
@NullMarked
package dev.compileml4j.formats.onnx;

import org.jspecify.annotations.NullMarked;
