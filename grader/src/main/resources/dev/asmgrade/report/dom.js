"use strict";

const byId = id => document.getElementById(id);

/** An element. Its children are nodes or text, and text is never read as markup. */
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** A message, with what it has in backquotes as code. */
const message = text => text.split("`").map((part, index) => (index % 2 ? make("code", {}, part) : part));

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
