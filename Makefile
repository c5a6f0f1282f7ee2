# `make` builds the command and the library in build/. tests/tests.mk has the targets that test them.

BUILD ?= build
CFLAGS ?= -O2 -g
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)

VERSION := $(shell sed -n 's/^.define SUDOKUD_VERSION "\(.*\)"/\1/p' include/sudokud.h)
SONAME := libsudokud.so.1

# Cairo and pango draw PDF and PNG, and only their headers are needed to build. PANGO=no leaves them out.
# They are looked for late, so that `make deps all` finds them.
PKG_CONFIG ?= pkg-config
PANGO ?= $(eval PANGO := $(shell $(PKG_CONFIG) --exists pangocairo 2>/dev/null && echo yes || echo no))$(PANGO)
PANGO_FLAGS = $(if $(filter yes,$(PANGO)),-DHAVE_PANGO $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags pangocairo)))

LANGUAGE = -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -Isrc -Iinclude
WARNINGS = -Wall -Wextra -Wconversion $(WERROR)
COMPILE = $(CC) $(LANGUAGE) $(CPPFLAGS) -pthread -fPIC -fvisibility=hidden $(CFLAGS)
LIBRARY_LIBS = -lm -pthread
PROGRAM_LIBS = -lconfig $(LIBRARY_LIBS)

SOURCES := $(sort $(shell find src -name '*.c'))
ifeq ($(filter x86_64%,$(shell $(CC) -dumpmachine 2>/dev/null || uname -m)),)
SOURCES := $(filter-out %_avx2.c %_avx512.c,$(SOURCES))
endif
VISION_SOURCES := $(filter src/vision/%,$(SOURCES))
SOURCES := $(filter-out $(VISION_SOURCES),$(SOURCES))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o)
MAIN := $(BUILD)/src/cli/main.o
LIBRARY_FRONT := $(filter $(BUILD)/src/lib/%,$(OBJECTS))
# Every object but MAIN. The linker takes from it what each program or library needs.
INTERNAL := $(BUILD)/internal.a

.PHONY: all python run deps install uninstall deb clean FORCE
.DELETE_ON_ERROR:
ifneq ($(filter deps clean,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

all: $(BUILD)/sudokud $(BUILD)/$(SONAME) $(BUILD)/libsudokud.a

# Writes a text to the target, which keeps its date if it holds that text already.
define remember
	@mkdir -p $(@D)
	@echo '$(subst ','\'',$(1))' >$@.new
	@cmp -s $@.new $@ && rm $@.new || mv $@.new $@
endef

# Other flags have everything built again, and a deleted source leaves the archive.
$(BUILD)/flags: FORCE
	$(call remember,$(COMPILE) $(WARNINGS) $(LDFLAGS) $(PANGO))
$(BUILD)/sources: FORCE
	$(call remember,$(SOURCES))

# Left to itself, GCC regroups the kernels' long expressions, gathers them at their ends, and runs out of registers.
AS_WRITTEN := -fno-tree-ter -fno-tree-reassoc
IN_ORDER = $(shell $(CC) -Werror $(AS_WRITTEN) -E -xc /dev/null >/dev/null 2>&1 && echo $(AS_WRITTEN))
# What each kernel may use. kernel_find() asks the processor for the same.
FEATURES_kernel_avx2.c := -mavx2 -mbmi -mbmi2
FEATURES_kernel_avx512.c := $(FEATURES_kernel_avx2.c) -mavx512f -mavx512bw -mavx512vl -mavx512vbmi -mgfni
FEATURES = $(FEATURES_$(notdir $<))
$(filter $(BUILD)/src/solve/lanes/kernel_%,$(OBJECTS)): INSTRUCTIONS = $(IN_ORDER) $(FEATURES)
$(BUILD)/src/draw/press.%: private LANGUAGE += $(PANGO_FLAGS)
$(BUILD)/src/%.o: src/%.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) $(WARNINGS) $(INSTRUCTIONS) -MMD -MP -c -o $@ $<

# Thin (T), and appended to (q), since replacing would confuse files of one name in two folders.
$(INTERNAL): $(filter-out $(MAIN),$(OBJECTS)) $(BUILD)/sources
	rm -f $@
	@$(AR) qcsT $@ $(filter %.o,$^)

$(BUILD)/sudokud: $(MAIN) $(INTERNAL) | $(BUILD)/sudokud-vision
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(PROGRAM_LIBS)

$(BUILD)/$(SONAME): $(LIBRARY_FRONT) $(INTERNAL) src/lib/sudokud.map
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-z,defs,-soname,$(SONAME),--version-script=src/lib/sudokud.map \
		-o $@ $(LIBRARY_FRONT) $(INTERNAL) $(LIBRARY_LIBS)
	ln -sf $(SONAME) $(BUILD)/libsudokud.so

# Joined into one object first, so that the internal names can be made local.
$(BUILD)/libsudokud.a: $(LIBRARY_FRONT) $(INTERNAL)
	$(CC) -r -nostdlib $(if $(findstring -flto,$(CFLAGS)),-flinker-output=nolto-rel) -o $(BUILD)/libsudokud.o $^
	$(OBJCOPY) --localize-hidden $(BUILD)/libsudokud.o
	rm -f $@ && $(AR) rcs $@ $(BUILD)/libsudokud.o

# Leaves the package in $(BUILD)/python, and its wheel in $(BUILD).
PYTHON ?= /usr/bin/python3
python: $(BUILD)/$(SONAME)
	rm -rf $(BUILD)/python $(BUILD)/sudokud-*.whl
	SUDOKUD_BUILD=$(BUILD) PIP_ROOT_USER_ACTION=ignore $(PYTHON) -B -m pip wheel -q --no-deps --no-index --no-build-isolation -w $(BUILD) .

run: $(BUILD)/sudokud
	@exec docs/examples/first-run.sh $< --config config/sudokud.conf

clean:
	rm -rf $(BUILD)

# ---- Debian packages that the other targets on the command line need ----

NEEDS := gcc libc6-dev libconfig-dev libsystemd-dev zlib1g-dev libarchive-dev libexpat1-dev libicu-dev libmagic-dev libxlsxwriter-dev libyajl-dev libzip-dev
NEEDS += pkgconf libpango1.0-dev fonts-dejavu-core
NEEDS += libleptonica-dev libtiff-dev libpoppler-glib-dev libheif-dev libseccomp-dev fonts-urw-base35
NEEDS_python := python3-pip python3-setuptools python3-wheel python3-numpy
NEEDS_deb := debhelper build-essential
SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
missing = $(shell for p in $(sort $(1)); do dpkg-query -Wf '$${Status}' $$p 2>/dev/null | grep -q 'ok installed' || echo $$p; done)
needed = $(call missing,$(NEEDS) $(foreach goal,$(MAKECMDGOALS) $(FOR),$(NEEDS_$(goal))))
APT = $(SUDO) env DEBIAN_FRONTEND=noninteractive apt-get -qq

deps:
	$(if $(needed),$(APT) update,@echo 'Nothing is missing.')
	$(if $(needed),$(APT) install --no-install-recommends $(needed))

# ---- Installing ----

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
# The command looks for its helper there, so it is no choice.
HELPERDIR = $(abspath $(BINDIR)/../libexec/sudokud)
LIBDIR ?= $(PREFIX)/lib
DATADIR ?= $(PREFIX)/share
# A user who installs under their home has no business in /etc.
SYSCONFDIR ?= $(if $(filter /usr /usr/local /opt%,$(PREFIX)),/etc,$(PREFIX)/etc)
UNITDIR ?= $(PREFIX)/lib/systemd/system
CONFIGURATION = $(SYSCONFDIR)/sudokud/sudokud.conf

# Each is SOURCE:DESTINATION.
INSTALLED_DATA = \
	$(BUILD)/$(SONAME):$(LIBDIR)/libsudokud.so.$(VERSION) \
	$(BUILD)/libsudokud.a:$(LIBDIR)/libsudokud.a \
	$(BUILD)/sudokud.pc:$(LIBDIR)/pkgconfig/sudokud.pc \
	include/sudokud.h:$(PREFIX)/include/sudokud.h \
	$(BUILD)/sudokud.service:$(UNITDIR)/sudokud.service \
	systemd/sudokud.sysusers:$(PREFIX)/lib/sysusers.d/sudokud.conf \
	systemd/sudokud.tmpfiles:$(PREFIX)/lib/tmpfiles.d/sudokud.conf \
	docs/man/sudokud.1:$(DATADIR)/man/man1/sudokud.1 \
	docs/man/sudokud.conf.5:$(DATADIR)/man/man5/sudokud.conf.5 \
	config/sudokud.bash:$(DATADIR)/bash-completion/completions/sudokud
INSTALLED_PROGRAMS = \
	$(BUILD)/sudokud:$(BINDIR)/sudokud \
	$(BUILD)/sudokud-vision:$(HELPERDIR)/sudokud-vision \
	config/sudokud.sbatch:$(DATADIR)/sudokud/sudokud.sbatch
LINKS = $(LIBDIR)/$(SONAME) $(LIBDIR)/libsudokud.so

define install_one
	install -D -m $(1) $(firstword $(subst :, ,$(2))) "$(DESTDIR)$(lastword $(subst :, ,$(2)))"

endef

install: all
	sed 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@VERSION@|$(VERSION)|; s|@LIBS@|$(LIBRARY_LIBS)|' \
		src/lib/sudokud.pc.in >$(BUILD)/sudokud.pc
	sed 's|/usr/bin/sudokud|$(BINDIR)/sudokud|; s|/etc/sudokud/sudokud.conf|$(CONFIGURATION)|' \
		systemd/sudokud.service >$(BUILD)/sudokud.service
	$(foreach file,$(INSTALLED_PROGRAMS),$(call install_one,755,$(file)))
	$(foreach file,$(INSTALLED_DATA),$(call install_one,644,$(file)))
	for link in $(LINKS); do ln -sf libsudokud.so.$(VERSION) "$(DESTDIR)$$link"; done
	test -e "$(DESTDIR)$(CONFIGURATION)" || install -D -m 644 config/sudokud.conf "$(DESTDIR)$(CONFIGURATION)"
	$(if $(DESTDIR)$(SUDO),,ldconfig)

# The spool stays, and so does a configuration that has been edited.
uninstall:
	rm -f $(foreach file,$(INSTALLED_PROGRAMS) $(INSTALLED_DATA) $(LINKS),"$(DESTDIR)$(lastword $(subst :, ,$(file)))")
	! cmp -s config/sudokud.conf "$(DESTDIR)$(CONFIGURATION)" || rm "$(DESTDIR)$(CONFIGURATION)"
	rmdir "$(DESTDIR)$(HELPERDIR)" "$(DESTDIR)$(DATADIR)/sudokud" "$(DESTDIR)$(SYSCONFDIR)/sudokud" 2>/dev/null || true

# Built in a copy, since dpkg-buildpackage cleans the tree and writes beside it.
deb:
	rm -rf $(BUILD)/deb && mkdir -p $(BUILD)/deb/source
	cp -R CHANGELOG.md LICENSE Makefile README.md config debian docs include src systemd tests $(BUILD)/deb/source
	cd $(BUILD)/deb/source && env -u MAKEFLAGS -u MAKELEVEL -u BUILD dpkg-buildpackage --build=binary --no-sign
	mv $(BUILD)/deb/*.deb $(BUILD)

include src/vision/vision.mk
include tests/tests.mk
-include $(OBJECTS:.o=.d)
