# sudokud-vision, the helper that reads pictures. docs/pictures.md describes it.

.PHONY: model

NEEDS_model := python3-numpy python3-pil libopenblas0-serial \
	$(addprefix fonts-,dejavu-core dejavu-extra liberation2 freefont-ttf urw-base35 open-sans roboto-unhinted lato crosextra-carlito \
	crosextra-caladea inter cantarell league-spartan linuxlibertine sil-charis quicksand oxygen paratype \
	sil-andika cabin dosis yanone-kaffeesatz comfortaa jura comic-neue \
	breip dkg-handwriting femkeklaver humor-sans kristi rufscript sjfonts bwht)

VISION_OBJECTS := $(VISION_SOURCES:%.c=$(BUILD)/%.o)
VISION_LIBS = $(shell $(PKG_CONFIG) --libs lept libtiff-4) -lseccomp -lm -pthread
WEIGHTS := src/vision/judge/weights.bin

# Most of its time goes in plain loops over pixels, which -O2 alone leaves as they are.
$(VISION_OBJECTS): INSTRUCTIONS = -ftree-vectorize -fno-math-errno -Wno-psabi
$(BUILD)/src/vision/decode/pdf.%: private LANGUAGE += $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags poppler-glib))
$(BUILD)/src/vision/judge/network.o: $(WEIGHTS)

$(BUILD)/sudokud-vision: $(VISION_OBJECTS) $(INTERNAL)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(VISION_LIBS)

# The weights are committed, since training takes minutes and many fonts.
model:
	OPENBLAS_NUM_THREADS=1 $(PYTHON) -B src/vision/train/train.py $(WEIGHTS)

-include $(VISION_OBJECTS:.o=.d)
