// A seeded source of choices.
export class Random {
  constructor(seed) {
    this.state = seed >>> 0;
  }

  /** A whole number from 0 to `count` - 1. */
  below(count) {
    this.state = (this.state + 0x9e3779b9) >>> 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return ((mixed ^ (mixed >>> 16)) >>> 0) % count;
  }

  chance(percent) {
    return this.below(100) < percent;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  /** The result of the first maker, in random order, that gives one. */
  oneOf(makers) {
    const left = makers.filter(Boolean);
    while (left.length) {
      const made = left.splice(this.below(left.length), 1)[0]();
      if (made) return made;
    }
    return undefined;
  }
}
