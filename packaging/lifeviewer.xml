<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-life-rle">
    <comment>Life pattern in RLE</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.rle" weight="55"/>
    <magic><match type="string" offset="0" value="#CXRLE"/></magic>
  </mime-type>
  <mime-type type="text/x-life-macrocell">
    <comment>Life pattern as a macrocell</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mc" weight="55"/>
    <magic><match type="string" offset="0" value="[M2]"/></magic>
  </mime-type>
  <mime-type type="text/x-life-plaintext">
    <comment>Life pattern in plaintext</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.cells" weight="55"/>
  </mime-type>
  <mime-type type="text/x-life">
    <comment>Life pattern</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.lif" weight="55"/>
    <glob pattern="*.life" weight="55"/>
    <glob pattern="*.l106" weight="55"/>
    <magic><match type="string" offset="0" value="#Life 1.0"/></magic>
  </mime-type>
  <mime-type type="text/x-life-mcell">
    <comment>MCell pattern</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mcl" weight="55"/>
    <magic><match type="string" offset="0" value="#MCell"/></magic>
  </mime-type>
</mime-info>
