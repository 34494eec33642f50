# Sizes must match other systems' to the bit, so no fused multiply-add.
LANGUAGE = -std=c11 -pthread -ffp-contract=off -fno-math-errno
WARNINGS = -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wcast-qual -Wundef -Wvla \
	-Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings -Wnull-dereference
if WERROR
WARNINGS += -Werror
endif

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src $(DEPS_CFLAGS)
AM_CFLAGS = $(LANGUAGE) $(WARNINGS)
LDADD = libbloomscope.a $(DEPS_LIBS) -lm
ARFLAGS = cr

bin_PROGRAMS = bloomscope
bloomscope_SOURCES = src/cli/main.c
if STATIC
# A stripped file has no use for unwind tables.
AM_CFLAGS += -fno-asynchronous-unwind-tables
bloomscope_LDFLAGS = -static -s -Wl,--gc-sections
endif

noinst_LIBRARIES = libbloomscope.a
libbloomscope_a_SOURCES = \
	src/maths/blocks.c src/maths/blocks.h src/maths/classic.c src/maths/classic.h \
	src/maths/designs.c src/maths/designs.h src/maths/exact.c src/maths/exact.h \
	src/maths/interval.c src/maths/interval.h src/maths/numeric.c src/maths/numeric.h \
	src/maths/precise.c src/maths/precise.h src/maths/random.h src/maths/round_numbers.c \
	src/maths/round_numbers.h src/maths/search.c src/maths/search.h src/maths/textbook.c \
	src/maths/textbook.h src/maths/verdict.c src/maths/verdict.h \
	src/text/format.c src/text/format.h src/text/json.c src/text/json.h src/text/names.c \
	src/text/names.h src/text/shell.c src/text/shell.h src/text/utf8.c src/text/utf8.h \
	src/numbers/amount.c src/numbers/amount.h src/numbers/arithmetic.c src/numbers/arithmetic.h \
	src/numbers/expression.c src/numbers/expression.h src/numbers/label.c src/numbers/label.h \
	src/numbers/numeral.c src/numbers/numeral.h src/numbers/parse.c src/numbers/parse.h \
	src/numbers/vocabulary.c src/numbers/vocabulary.h \
	src/systems/boost.c src/systems/cassandra.c src/systems/clickhouse.c src/systems/go_bloom.c \
	src/systems/guava.c src/systems/hbase.c src/systems/ideal.c src/systems/leveldb.c \
	src/systems/libbloom.c src/systems/list.c src/systems/list.h src/systems/npm.c \
	src/systems/orc.c src/systems/outcome.c src/systems/outcome.h src/systems/parquet.c \
	src/systems/postgres.c src/systems/pybloom.c src/systems/quoting.c src/systems/quoting.h \
	src/systems/rate_table.c src/systems/rate_table.h src/systems/redis.c src/systems/redis.h \
	src/systems/redis_cuckoo.c src/systems/redisson.c src/systems/rocksdb.c src/systems/rust.c \
	src/systems/sizing.c src/systems/sizing.h src/systems/spark.c src/systems/system.h \
	src/answer/alternatives.c src/answer/alternatives.h src/answer/answer.c src/answer/answer.h \
	src/answer/candidates.c src/answer/candidates.h src/answer/capacity.c src/answer/capacity.h \
	src/answer/comparison.c src/answer/comparison.h src/answer/cost.c src/answer/cost.h \
	src/answer/curves.c src/answer/curves.h src/answer/diagnosis.c src/answer/diagnosis.h \
	src/answer/fit.c src/answer/fit.h src/answer/load.c src/answer/load.h \
	src/answer/more_files.c src/answer/more_files.h src/answer/plan.c src/answer/plan.h \
	src/answer/question.c src/answer/question.h src/answer/rebuild.c src/answer/rebuild.h \
	src/answer/requirement.c src/answer/requirement.h src/answer/split.c src/answer/split.h \
	src/answer/textbook_figures.c src/answer/textbook_figures.h src/answer/walk.c \
	src/answer/walk.h \
	src/host/job.c src/host/job.h src/host/platform.c src/host/platform.h src/host/resources.c \
	src/host/resources.h \
	src/measure/filter.c src/measure/filter.h src/measure/measure.c src/measure/measure.h \
	src/measure/schedule.c src/measure/schedule.h src/measure/tally.c src/measure/tally.h \
	src/files/count_keys.c src/files/count_keys.h src/files/distinct.c src/files/distinct.h \
	src/files/flat.c src/files/foreign_format.c src/files/foreign_format.h src/files/found.c \
	src/files/found.h src/files/groups.c src/files/groups.h src/files/inspect.c \
	src/files/inspect.h src/files/ones.c src/files/ones.h src/files/parquet_footer.c \
	src/files/parquet_reader.c src/files/redis_figures.c src/files/redis_figures.h \
	src/files/redis_reply.c src/files/source.c src/files/source.h src/files/statistics.c \
	src/files/text_reader.c src/files/text_reader.h src/files/thrift.c src/files/thrift.h \
	src/draw/axes.c src/draw/bars.c src/draw/bars.h src/draw/canvas.c src/draw/canvas.h \
	src/draw/pen.c src/draw/pen.h src/draw/plot.c src/draw/plot.h src/draw/plot_labels.c \
	src/draw/table.c src/draw/table.h \
	src/inputs/fields.c src/inputs/fields.h src/inputs/inputs.c src/inputs/inputs.h \
	src/inputs/round_values.c src/inputs/round_values.h src/inputs/value.h \
	src/wording/answer_json.c src/wording/answer_json.h src/wording/field_rows.c \
	src/wording/likely_hashes.c src/wording/likely_hashes.h src/wording/next_step.c \
	src/wording/next_step.h src/wording/notes.c src/wording/notes.h src/wording/reason.c \
	src/wording/reason.h src/wording/result_rows.c src/wording/rows.h src/wording/split_notes.c \
	src/state/app.h src/state/editing.c src/state/editing.h src/state/editor.c \
	src/state/editor.h src/state/event.h \
	src/views/designs_view.c src/views/libraries_json.c src/views/libraries_json.h \
	src/views/libraries_view.c src/views/view.c src/views/view.h src/views/whatif_view.c \
	src/views/widgets.c src/views/widgets.h \
	src/views/plot/chart_traces.c src/views/plot/chart_traces.h src/views/plot/charts.c \
	src/views/plot/charts.h src/views/plot/ladder_table.c src/views/plot/ladder_table.h \
	src/views/plot/plot_view.c \
	src/views/lab/board.c src/views/lab/board.h src/views/lab/exercise.c \
	src/views/lab/exercise.h src/views/lab/exercise_options.c src/views/lab/experiment.c \
	src/views/lab/experiment.h src/views/lab/grid.c src/views/lab/grid.h \
	src/views/lab/hash_function.c src/views/lab/hash_function.h src/views/lab/key_list.c \
	src/views/lab/key_list.h src/views/lab/lab_json.c src/views/lab/lab_json.h \
	src/views/lab/lab_keys.c src/views/lab/lab_keys.h src/views/lab/lab_view.c \
	src/views/lab/measurement.c src/views/lab/measurement.h src/views/lab/samples.c \
	src/views/lab/samples.h src/views/lab/small_filter.c src/views/lab/small_filter.h \
	src/views/lab/story.c src/views/lab/story.h \
	src/views/learn/derivation.c src/views/learn/examples.c src/views/learn/in_use.c \
	src/views/learn/learn_view.c src/views/learn/learn_view.h src/views/learn/myths.c \
	src/views/learn/pages.c src/views/learn/pages.h src/views/learn/parts.c \
	src/views/learn/parts.h src/views/learn/practice.c src/views/learn/practice.h \
	src/views/learn/quiz.c src/views/learn/quiz.h src/views/learn/scenes.c \
	src/views/learn/scenes.h \
	src/explorer/bindings.c src/explorer/bindings.h src/explorer/dashboard.c \
	src/explorer/dashboard.h src/explorer/layout.c src/explorer/layout.h src/explorer/overlay.c \
	src/explorer/overlay.h src/explorer/report.c src/explorer/report.h src/explorer/screen.c \
	src/explorer/screen.h src/explorer/versus.c src/explorer/versus.h \
	src/term/decoder.c src/term/decoder.h src/term/signals.c src/term/signals.h \
	src/term/terminal.c src/term/terminal.h \
	src/cli/bare_word.c src/cli/bare_word.h src/cli/command.c src/cli/command.h src/cli/help.c \
	src/cli/help.h src/cli/json_report.c src/cli/json_report.h src/cli/link.c src/cli/link.h \
	src/cli/option_table.c src/cli/option_table.h src/cli/options.c src/cli/options.h \
	src/cli/prepare.c src/cli/prepare.h src/cli/session.c src/cli/session.h \
	src/cli/unused_options.c src/cli/unused_options.h \
	src/systems/probing/alternating.c src/systems/probing/blocked.c \
	src/systems/probing/four_words.c src/systems/probing/independent.c \
	src/systems/probing/loops.h src/systems/probing/mirrored.c src/systems/probing/probing.c \
	src/systems/probing/probing.h src/systems/probing/rotated.c src/systems/probing/sliced.c \
	src/systems/probing/straight.c src/systems/probing/stride_fits.c \
	src/systems/probing/strides.c src/systems/probing/strides.h src/systems/probing/uneven.c \
	src/systems/probing/uneven.h src/systems/probing/wrapped.c \
	src/views/inspect/cure.c src/views/inspect/cure.h src/views/inspect/inspect_json.c \
	src/views/inspect/inspect_state.h src/views/inspect/inspect_table.c \
	src/views/inspect/inspect_view.c src/views/inspect/inspect_view.h \
	src/views/inspect/listing.c src/views/inspect/listing.h src/views/inspect/row_question.c \
	src/views/inspect/row_question.h

# The tarball carries the compiled terminal entry, so building from it needs no tic.
BUILT_SOURCES = $(srcdir)/src/term/fallback.inc
MAINTAINERCLEANFILES = $(BUILT_SOURCES)
$(srcdir)/src/term/fallback.inc: $(srcdir)/src/term/fallback.ti
	$(AM_V_GEN)entry=$$($(TIC) -I -0 -q -Q2 $(srcdir)/src/term/fallback.ti | grep -o 'b64:.*') && \
	echo "\"$$entry\"" >$@

dist_man_MANS = doc/bloomscope.1
completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = src/cli/completion/bloomscope
dist_doc_DATA = README doc/architecture.md doc/designs.md doc/files.md doc/lab.md doc/libraries.md \
	doc/maths.md doc/rates.md doc/speed.md doc/tables.md doc/teaching.md
EXTRA_DIST = bootstrap tests/platforms src/term/fallback.ti src/term/fallback.inc tests/data

# Tests

TEST_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/tests
if HAVE_CHECK
check_PROGRAMS = tests/suite
TESTS = tests/suite
else
check-local:
	@echo "The tests need libcheck (Debian: check). Install it and configure again." >&2; false
endif
tests_suite_CPPFLAGS = $(TEST_CPPFLAGS) $(CHECK_CFLAGS) \
	-DSOURCE_DIR='"$(abs_srcdir)"' -DBUILD_DIR='"$(abs_builddir)"'
tests_suite_CFLAGS = $(LANGUAGE) -Wall -Wextra
tests_suite_LDADD = $(LDADD) $(CHECK_LIBS)
tests_suite_SOURCES = \
	tests/abuse.c tests/answers.c tests/audit.c tests/classic.c tests/command.c \
	tests/consistency.c tests/decoder.c tests/designs.c tests/inputs.c tests/inspect.c \
	tests/keys.c tests/lab.c tests/lessons.c tests/libraries.c tests/main.c tests/manual.c \
	tests/measure.c tests/numbers.c tests/promise.c tests/rate_models.c tests/reports.c \
	tests/screen.c tests/tables.c tests/terminal.c tests/views.c tests/whatif.c \
	tests/support/child.c tests/support/child.h tests/support/driver.c tests/support/driver.h \
	tests/support/emulator.c tests/support/emulator.h tests/support/line.c tests/support/line.h \
	tests/support/questions.c tests/support/questions.h tests/support/saving.h \
	tests/support/shell.c tests/support/shell.h tests/support/suite.h tests/support/tsv.c \
	tests/support/tsv.h

# Pastes the lines that we print into real systems; the script says which it needs.

EXTRA_DIST += tests/real
check-real: bloomscope
	$(srcdir)/tests/real/paste.py ./bloomscope
	$(srcdir)/tests/real/cures.py ./bloomscope

# Measures every system's rule against its rate model, and fits the models' constants anew.

RATE_TOOLS = tests/rates/sweep tests/rates/sample tests/rates/fit
SIMULATE = tests/rates/simulate.c tests/rates/simulate.h
tests_rates_sweep_SOURCES = tests/rates/sweep.c $(SIMULATE)
tests_rates_sweep_CPPFLAGS = $(TEST_CPPFLAGS)
tests_rates_sample_SOURCES = tests/rates/sample.c tests/rates/subjects.h $(SIMULATE) \
	tests/rates/multiples.c tests/rates/multiples.h
tests_rates_sample_CPPFLAGS = $(TEST_CPPFLAGS)
tests_rates_fit_SOURCES = tests/rates/fit.c tests/rates/subjects.h
tests_rates_fit_CPPFLAGS = $(TEST_CPPFLAGS)

check-rates: tests/rates/sweep
	tests/rates/sweep $(SWEEP)

fit-rates: tests/rates/sample tests/rates/fit
	tests/rates/sample 2 >tests/rates/samples.tsv
	tests/rates/fit tests/rates/samples.tsv >tests/rates/fitted.txt
	mv tests/rates/fitted.txt $(srcdir)/src/systems/probing/stride_fits.c

# Benchmarks; they need bitwise, htop, duckdb and the headers of Boost 1.90.

BENCHMARKS = tests/bench/files tests/bench/keys tests/bench/measure
EXTRA_PROGRAMS = $(BENCHMARKS) $(RATE_TOOLS)
TIMING = tests/bench/samples.h tests/bench/timing.c tests/bench/timing.h tests/support/child.c
tests_bench_files_SOURCES = tests/bench/files.c $(TIMING)
tests_bench_files_CPPFLAGS = $(TEST_CPPFLAGS)
tests_bench_keys_SOURCES = tests/bench/keys.c tests/bench/samples.h tests/support/child.c
tests_bench_keys_CPPFLAGS = $(TEST_CPPFLAGS)
tests_bench_measure_SOURCES = tests/bench/measure.c $(TIMING)
tests_bench_measure_CPPFLAGS = $(TEST_CPPFLAGS)

EXTRA_DIST += tests/bench/boost.cc
BOOST_INCLUDE = /usr/local/include
bench: bloomscope $(BENCHMARKS)
	c++ -O3 -march=native -DNDEBUG -I$(BOOST_INCLUDE) $(srcdir)/tests/bench/boost.cc -o tests/bench/boost
	tests/bench/measure ./bloomscope tests/bench/boost
	tests/bench/keys ./bloomscope
	tests/bench/files ./bloomscope

# Fuzzing; it needs clang with libFuzzer.

FUZZ_SECONDS = 60
FUZZ_CC = clang
FUZZ_TARGETS = files keys numbers
EXTRA_DIST += tests/fuzz/files.c tests/fuzz/keys.c tests/fuzz/numbers.c
fuzz: $(BUILT_SOURCES)
	for target in $(FUZZ_TARGETS); do \
	  $(MKDIR_P) tests/fuzz/$$target-corpus && \
	  $(FUZZ_CC) $(LANGUAGE) $(AM_CPPFLAGS) -g -O1 -fno-sanitize-recover=all \
	    -fsanitize=fuzzer,address,undefined $(srcdir)/tests/fuzz/$$target.c \
	    $(srcdir)/src/maths/*.c $(srcdir)/src/text/*.c $(srcdir)/src/numbers/*.c \
	    $(srcdir)/src/systems/*.c $(srcdir)/src/systems/probing/*.c \
	    $(srcdir)/src/host/*.c $(srcdir)/src/files/*.c \
	    $(srcdir)/src/inputs/fields.c $(srcdir)/src/inputs/round_values.c \
	    $(srcdir)/src/views/lab/hash_function.c $(srcdir)/src/term/decoder.c \
	    $(DEPS_LIBS) -lm -o tests/fuzz/$$target && \
	  tests/fuzz/$$target -max_total_time=$(FUZZ_SECONDS) -max_len=2000 \
	    tests/fuzz/$$target-corpus $(srcdir)/tests/data/filters || exit 1; \
	done

CLEANFILES = $(EXTRA_PROGRAMS) tests/bench/boost tests/rates/samples.tsv \
	 tests/fuzz/files tests/fuzz/keys tests/fuzz/numbers
.PHONY: bench check-rates check-real fit-rates fuzz
