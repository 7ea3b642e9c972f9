#include "base/text.h"

#include "base/characters.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

enum { FIRST_CAPACITY = 64, FLOAT_DIGITS = 9, EXACT_POWER = 22, EXPONENT_CAP = 9999, LARGEST_PLAIN_INTEGER = 1 << 24 };

void text_grow(Text *text, size_t more) {
    size_t length = text_length(text), capacity = 2 * length + more + FIRST_CAPACITY;
    char *grown = arena_take(text->arena, capacity);
    if (length) memcpy(grown, text->start, length);
    *text = (Text){text->arena, grown, grown + length, grown + capacity};
}

void text_integer(Text *text, int64_t value) {
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    size_t length = 1 + (value < 0);
    for (uint64_t left = rest; left >= 10; left /= 10) length++;
    text_reserve(text, length);
    *text->next = '-';
    char *at = text->next += length;
    do *--at = (char)('0' + rest % 10);
    while (rest /= 10);
}

// Within a few units of a double's last place, which is far finer than a float.
static double times_power_of_ten(double value, int exponent) {
    static const double powers[EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    for (; exponent > EXACT_POWER; exponent -= EXACT_POWER) value *= powers[EXACT_POWER];
    for (; exponent < -EXACT_POWER; exponent += EXACT_POWER) value /= powers[EXACT_POWER];
    return exponent < 0 ? value / powers[-exponent] : value * powers[exponent];
}

// Writes digits * 10^exponent.
static void write_decimal(Text *text, int64_t digits, int exponent) {
    for (; digits && digits % 10 == 0; digits /= 10) exponent++;
    size_t start = text_length(text);
    text_integer(text, digits);
    int count = (int)(text_length(text) - start), whole = count + exponent;
    char spelled[20];
    memcpy(spelled, text->start + start, (size_t)count);
    text->next -= count;

    bool scientific = whole > FLOAT_DIGITS + 1 || whole < -4;
    int point = scientific ? 1 : whole;
    for (int i = point > 0 ? 0 : point - 1; i < count || i <= point; i++) {
        if (i == point) text_char(text, '.');
        text_char(text, (char)(i >= 0 && i < count ? spelled[i] : '0'));
    }
    if (scientific) {
        text_char(text, 'e');
        text_integer(text, whole - 1);
    }
}

void text_float(Text *text, float value) {
    if (signbit(value)) text_char(text, '-');
    value = fabsf(value);
    int exponent = 0;
    int64_t digits = value < LARGEST_PLAIN_INTEGER ? (int64_t)value : 0;
    if (value != (float)digits) {
        while (times_power_of_ten(value, -exponent) < 1) exponent--;
        while (times_power_of_ten(value, -exponent) >= 10) exponent++;
        for (;; exponent--) {
            double scaled = times_power_of_ten(value, -exponent);
            // WGSL refuses a literal above the largest float, even one that rounds to it.
            digits = (int64_t)(value == FLT_MAX ? scaled : scaled + 0.5);
            if ((float)times_power_of_ten((double)digits, exponent) == value) break;
        }
    }
    write_decimal(text, digits, exponent);
}

void text_vformat(Text *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, format, again);
    va_end(again);
    text_reserve(text, length);
    vsnprintf(text->next, length + 1, format, arguments);
    text->next += length;
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

double parse_decimal(const char *digits, const char **end) {
    const uint64_t full = UINT64_MAX / 10 - 1;
    uint64_t mantissa = 0;
    int exponent = 0;
    const char *at = digits;
    for (bool fraction = false; is_digit(*at) || (*at == '.' && !fraction); at++) {
        if (*at == '.') {
            fraction = true;
        } else if (mantissa < full) {
            mantissa = mantissa * 10 + (uint64_t)(*at - '0');
            exponent -= fraction;
        } else {
            exponent += !fraction;
        }
    }
    if ((*at | 0x20) == 'e') {
        const char *power = at + 1 + (at[1] == '-' || at[1] == '+');
        if (is_digit(*power)) {
            int sign = at[1] == '-' ? -1 : 1, written = 0;
            for (at = power; is_digit(*at); at++)
                if (written < EXPONENT_CAP) written = written * 10 + (*at - '0');
            exponent += sign * written;
        }
    }
    if (end) *end = at;
    return times_power_of_ten((double)mantissa, exponent);
}
