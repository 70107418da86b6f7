/** Imports PMML: trees and their ensembles, scorecards, and regressions. */
@NullMarked
package dev.compileml4j.formats.pmml;

import org.jspecify.annotations.NullMarked;
