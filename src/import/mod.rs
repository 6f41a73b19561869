//! Other tools' exports, turned into our sheet.
