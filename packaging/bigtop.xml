<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-bigtop">
    <comment>Bigtop campaign</comment>
    <sub-class-of type="application/json"/>
    <icon name="bigtop"/>
    <glob pattern="*.bigtop"/>
  </mime-type>
</mime-info>
