/** An artifact as an ONNX graph of standard operators, in 64-bit integers. Internal. */
@NullMarked
package dev.compileml4j.export.onnx;

import org.jspecify.annotations.NullMarked;
