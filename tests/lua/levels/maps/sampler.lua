return {
  version = "1.5",
  luaversion = "5.1",
  tiledversion = "1.8.2",
  orientation = "orthogonal",
  renderorder = "right-down",
  width = 8,
  height = 2,
  tilewidth = 16,
  tileheight = 16,
  nextlayerid = 5,
  nextobjectid = 10,
  properties = {},
  tilesets = {
    {
      name = "blocks",
      firstgid = 1,
      filename = "blocks.tsx"
    }
  },
  layers = {
    {
      type = "tilelayer",
      x = 0,
      y = 0,
      width = 8,
      height = 2,
      id = 1,
      name = "art",
      visible = true,
      opacity = 1,
      offsetx = 0,
      offsety = 0,
      parallaxx = 1,
      parallaxy = 1,
      properties = {},
      encoding = "lua",
      data = {
        2, 2147483650, 1073741826, 3221225474, 536870914, 2684354562, 1610612738, 3758096386,
        1, 0, 3, 0, 4, 4, 0, 0
      }
    },
    {
      type = "group",
      id = 2,
      name = "solids",
      visible = true,
      opacity = 1,
      offsetx = 100,
      offsety = 200,
      parallaxx = 1,
      parallaxy = 1,
      properties = {
        ["collidable"] = true
      },
      layers = {
        {
          type = "tilelayer",
          x = 0,
          y = 0,
          width = 8,
          height = 2,
          id = 3,
          name = "ground",
          visible = false,
          opacity = 1,
          offsetx = 4,
          offsety = 8,
          parallaxx = 1,
          parallaxy = 1,
          properties = {
            ["layer"] = "rock"
          },
          encoding = "lua",
          data = {
            0, 0, 0, 0, 0, 0, 0, 0,
            1, 1, 4, 2147483649, 0, 0, 0, 1
          }
        },
        {
          type = "objectgroup",
          draworder = "topdown",
          id = 4,
          name = "things",
          visible = true,
          opacity = 1,
          offsetx = 0,
          offsety = 100,
          parallaxx = 1,
          parallaxy = 1,
          properties = {},
          objects = {
            {
              id = 1,
              name = "box",
              type = "",
              shape = "rectangle",
              x = 0,
              y = 0,
              width = 40,
              height = 20,
              rotation = 0,
              visible = true,
              properties = {}
            },
            {
              id = 2,
              name = "turned",
              type = "",
              shape = "rectangle",
              x = 100,
              y = 0,
              width = 40,
              height = 20,
              rotation = 30,
              visible = true,
              properties = {}
            },
            {
              id = 3,
              name = "disc",
              type = "",
              shape = "ellipse",
              x = 200,
              y = 0,
              width = 20,
              height = 20,
              rotation = 90,
              visible = true,
              properties = {}
            },
            {
              id = 4,
              name = "oval",
              type = "",
              shape = "ellipse",
              x = 300,
              y = 0,
              width = 80,
              height = 20,
              rotation = 0,
              visible = true,
              properties = {}
            },
            {
              id = 5,
              name = "wire",
              type = "",
              shape = "polyline",
              x = 400,
              y = 0,
              width = 0,
              height = 0,
              rotation = 0,
              visible = true,
              polyline = {
                { x = 0, y = 0 },
                { x = 10, y = 20 },
                { x = 30, y = 20 }
              },
              properties = {}
            },
            {
              id = 6,
              name = "goal",
              type = "",
              shape = "polygon",
              x = 500,
              y = 0,
              width = 0,
              height = 0,
              rotation = 90,
              visible = true,
              polygon = {
                { x = 0, y = 0 },
                { x = 30, y = 0 },
                { x = 0, y = 10 }
              },
              properties = {
                ["isSensor"] = true
              }
            },
            {
              id = 7,
              name = "spawn",
              type = "",
              shape = "point",
              x = 600,
              y = 0,
              width = 0,
              height = 0,
              rotation = 0,
              visible = true,
              properties = {}
            },
            {
              id = 8,
              name = "ramp",
              type = "",
              shape = "rectangle",
              x = 700,
              y = 0,
              width = 64,
              height = 32,
              rotation = 90,
              gid = 2147483650,
              visible = true,
              properties = {}
            },
            {
              id = 9,
              name = "cloud",
              type = "",
              shape = "rectangle",
              x = 800,
              y = 0,
              width = 10,
              height = 10,
              rotation = 0,
              visible = true,
              properties = {
                ["collidable"] = false
              }
            }
          }
        }
      }
    }
  }
}
