
// Saving a selection as a table. A cell is a string, or a number.

function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function asTSV(rows) {
  const cell = (value) => (/["\t\r\n]/.test(value) ? `"${value.replaceAll('"', '""')}"` : value);
  return new Blob(rows.map((row) => row.map(cell).join("\t") + "\n"), { type: "text/tab-separated-values" });
}

// asXLSX writes the least workbook of ECMA-376. A string is never a formula in it, as it may be in TSV.
function asXLSX(rows) {
  const escape = (text) => text.replace(/[&<>]/g, (c) => `&#${c.charCodeAt(0)};`).replace(/[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]/g, "\ufffd");
  const cell = (value) => (typeof value === "number" ? `<c><v>${value}</v></c>` : `<c t="inlineStr"><is><t xml:space="preserve">${escape(value)}</t></is></c>`);
  const schemas = "http://schemas.openxmlformats.org", type = "application/vnd.openxmlformats-officedocument.spreadsheetml";
  const relation = (kind, target) => `<Relationships xmlns="${schemas}/package/2006/relationships">` +
    `<Relationship Id="r" Type="${schemas}/officeDocument/2006/relationships/${kind}" Target="${target}"/></Relationships>`;
  return new Blob(zipped({
    "[Content_Types].xml": `<Types xmlns="${schemas}/package/2006/content-types">` +
      `<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
      `<Override PartName="/xl/workbook.xml" ContentType="${type}.sheet.main+xml"/>` +
      `<Override PartName="/xl/worksheets/sheet1.xml" ContentType="${type}.worksheet+xml"/></Types>`,
    "_rels/.rels": relation("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": relation("worksheet", "worksheets/sheet1.xml"),
    "xl/workbook.xml": `<workbook xmlns="${schemas}/spreadsheetml/2006/main" xmlns:r="${schemas}/officeDocument/2006/relationships">` +
      `<sheets><sheet name="Sheet1" sheetId="1" r:id="r"/></sheets></workbook>`,
    "xl/worksheets/sheet1.xml": `<worksheet xmlns="${schemas}/spreadsheetml/2006/main"><sheetFormatPr defaultColWidth="18" defaultRowHeight="15"/><sheetData>` +
      rows.map((row, i) => `<row r="${i + 1}">${row.map(cell).join("")}</row>`).join("") + "</sheetData></worksheet>",
  }), { type: `${type}.sheet` });
}

// zipped returns the parts of a zip archive that stores texts uncompressed, by PKWARE's APPNOTE.
function zipped(files) {
  const short = (...values) => Uint16Array.from(values), long = (...values) => Uint32Array.from(values);
  const size = (parts) => parts.reduce((sum, part) => sum + part.byteLength, 0);
  const VERSION = 20, FIRST_DAY = 0x21, entries = [], directory = [], count = Object.keys(files).length;
  for (const texts of Object.entries(files)) {
    const [name, content] = texts.map((text) => new TextEncoder().encode(text));
    const common = [short(VERSION, 0, 0, 0, FIRST_DAY), long(crc32(content), content.length, content.length), short(name.length, 0)];
    directory.push(long(0x02014b50), short(VERSION), ...common, short(0, 0, 0), long(0, size(entries)), name);
    entries.push(long(0x04034b50), ...common, name, content);
  }
  return [...entries, ...directory, long(0x06054b50), short(0, 0, count, count), long(size(directory), size(entries)), short(0)];
}

function crc32(bytes) {
  const table = Int32Array.from({ length: 256 }, (_, sum) => {
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
    return sum;
  });
  let sum = -1;
  for (let i = 0; i < bytes.length; i++) sum = table[(sum ^ bytes[i]) & 255] ^ (sum >>> 8);
  return ~sum;
}

// saveButtons offers the rows that a function returns, the first being the header.
const saveButtons = (name, rows) => [
  element("button", { onclick: () => saveFile(`${name}.xlsx`, asXLSX(rows())) }, "Save as XLSX"),
  element("button", { onclick: () => saveFile(`${name}.tsv`, asTSV(rows())) }, "Save as TSV"),
];

